// Prints how smoothly the viewer draws: a marching crowd of 10,000, or whatever the given flags of `serve` load.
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
      const start = await new Promise(requestAnimationFrame);
      for (let last = start; last < start + 5000;) {
        if (pixels) camera.pan(pixels * Math.cos((last - start) / 500), 0);
        const now = await new Promise(requestAnimationFrame);
        gaps.push(now - last);
        last = now;
      }
      const slow = gaps.sort((a, b) => a - b)[Math.floor(gaps.length * 0.95)];
      const { units, scenery } = match.world;
      return `${units.size} units, ${scenery.size} scenery, ${Math.round(gaps.length / 5)} pictures a second, 95% within ${Math.round(slow)} ms`;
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
  const flags = process.argv.length > 2 ? process.argv.slice(2) : ['--scenario', await scenarioFile(owner, crowd())];
  const { page } = await open(owner, browser, (await serve(owner, flags)).url, {
    viewport: { width: 1440, height: 860 },
  });
  await shows(page, '#clock', /Day|Night/);
  await measure(page, 'fitted', 0);
  await measure(page, 'fitted, panning', 8);
  await inViewer(page, ({ camera }) => camera.zoom(0.25 / camera.scale));
  await measure(page, 'close, panning', 8);
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
  await browser.close();
}
