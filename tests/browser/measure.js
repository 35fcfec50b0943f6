// Prints how smoothly the viewer draws: a marching crowd of 10,000, with `fight` as many in a fight, or whatever
// the given flags of `serve` load.
/** @import { Page } from 'playwright-core' */
import { inViewer, launch, open, shows } from './browser.js';
import { scenarioFile, serve } from './server.js';

const SIDE = 100;
const SPACING = 160;

function crowd() {
  const units = Array.from({ length: SIDE * SIDE }, (_, index) => ({
    unit: index + 1,
    x: (index % SIDE) * SPACING,
    y: Math.floor(index / SIDE) * SPACING,
  }));
  return units.flatMap(({ unit, x, y }) => [
    { spawn: { unit, x, y, type: 'hfoo', owner: Math.floor(y / 2000), life: 100 } },
    ...(unit % 47 === 0 ? [{ add_ability: { unit, ability: 'AHad' } }] : []),
    { move: { unit, x: x + 50_000, y: y + ((unit % 7) - 3) * 2000 } },
  ]);
}

/** Two players' units stand mixed, and all of them fight from the first tick. */
function fight() {
  return Array.from({ length: SIDE * SIDE }, (_, index) => {
    const [unit, column, row] = [index + 1, index % SIDE, Math.floor(index / SIDE)];
    const at = { x: column * SPACING, y: row * SPACING };
    const type = unit % 11 === 0 ? 'hcle' : unit % 3 === 0 ? 'hbow' : 'hfoo';
    return [
      { spawn: { unit, ...at, type, owner: (column + row) % 2 } },
      { gain: { unit, life: 3000 } },
      ...(unit % 47 === 0 ? [{ add_ability: { unit, ability: 'AHad' } }] : []),
      ...(type === 'hcle' ? [{ toggle: { unit, ability: 'Ahea', on: true } }] : []),
      { attack: { unit, ...at } },
    ];
  }).flat();
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {number} panPixels For each picture.
 */
async function measure(page, name, panPixels) {
  await page.waitForTimeout(1500);
  const figures = await inViewer(
    page,
    async ({ camera, match }, pixels) => {
      const gaps = [];
      const firstTick = match.world.tick;
      const start = await new Promise(requestAnimationFrame);
      for (let last = start; last < start + 5000;) {
        if (pixels) camera.pan(pixels * Math.cos((last - start) / 500), 0);
        const now = await new Promise(requestAnimationFrame);
        gaps.push(now - last);
        last = now;
      }
      const slow = gaps.sort((a, b) => a - b)[Math.floor(gaps.length * 0.95)];
      const { units, scenery } = match.world;
      const played = `${units.size} units, ${scenery.size} scenery, ${match.world.tick - firstTick} ticks`;
      return `${played}, ${Math.round(gaps.length / 5)} pictures a second, 95% within ${Math.round(slow)} ms`;
    },
    panPixels,
  );
  console.log(`${name}: ${figures}`);
}

/** @type {(() => unknown)[]} */
const cleanUps = [];
const owner = { after: (/** @type {any} */ cleanUp) => void cleanUps.unshift(cleanUp) };
const browser = await launch();
try {
  const given = process.argv.slice(2);
  const isFight = given[0] === 'fight';
  const flags =
    given.length > 0 && !isFight ? given : ['--scenario', await scenarioFile(owner, isFight ? fight() : crowd())];
  const { page } = await open(owner, browser, (await serve(owner, flags)).url, {
    viewport: { width: 1440, height: 860 },
  });
  await shows(page, '#clock', /Day|Night/);
  if (isFight) {
    await page.click('button[data-report=meter]');
    await shows(page, '#meter-list', /#/);
  }
  await measure(page, 'fitted', 0);
  await measure(page, 'fitted, panning', 8);
  await inViewer(page, ({ camera }) => camera.zoom(0.25 / camera.scale));
  await measure(page, 'close, panning', 8);
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
  await browser.close();
}
