/** @import { Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { eventually, inViewer, pixelOf, shows } from './browser.js';
import { cameraOf, drag, enterToken, FOUNTAIN_AND_FOOTMAN, viewerTest } from './harness.js';
import { program, run, scenarioFile, serve, temporaryFolder } from './server.js';

/**
 * Whether the canvas is painted strongly just beside a unit, where only a glow is.
 * @param {Page} page
 * @param {number} unit
 */
function glows(page, unit) {
  return inViewer(
    page,
    ({ match }, id) => {
      const drawn = match.world.units.get(id);
      const context = /** @type {HTMLCanvasElement} */ (document.getElementById('map')).getContext('2d');
      if (!drawn || !context) throw new Error(`unit ${id} is not on the map`);
      return context.getImageData(drawn.screenX + drawn.radius * 1.65, drawn.screenY, 1, 1).data[3] > 50;
    },
    unit,
  );
}

viewerTest('it opens on the demo in motion, and pauses, steps and changes speed', async (t, visit) => {
  const page = await visit((await serve(t, [])).url);
  const start = await pixelOf(page, 3);
  await eventually(async () => assert.notDeepEqual(await pixelOf(page, 3), start));
  await shows(page, '#legend', /Devotion/);
  await shows(page, '#clock', /Day|Night/);
  assert(await inViewer(page, ({ match: { world } }) => world.blight.length > 0 && world.scenery.size > 0));

  await page.click('#pause');
  await shows(page, '#pause', /Play/);
  await eventually(async () => assert(await inViewer(page, ({ match }) => match.world.tick === match.status?.tick)));
  const tick = await inViewer(page, ({ match }) => match.world.tick);
  await page.click('#step');
  await shows(page, '#time', new RegExp(`tick ${tick + 1}$`));
  await page.selectOption('#speed', '4');
  await eventually(async () => assert.equal(await inViewer(page, ({ match }) => match.status?.speed), 4));
});

viewerTest("a unit dragged into a fountain's range glows and heals, until it is dragged out", async (t, visit) => {
  const page = await visit((await serve(t, ['--scenario', await scenarioFile(t, FOUNTAIN_AND_FOOTMAN)])).url);
  const [fountain, outside] = [await pixelOf(page, 1), await pixelOf(page, 2)];
  const life = async () => parseInt(await page.innerText('#life b'));
  assert.equal(await glows(page, 2), false);

  await page.keyboard.down('Shift');
  await drag(page, outside, { x: fountain.x + 70, y: fountain.y });
  await shows(page, '#buffs', /Healing/);
  await shows(page, '#reasons', /Applies: gives \+16 life per second/);
  await eventually(async () => assert(await glows(page, 2)));
  const wounded = await life();
  await eventually(async () => assert((await life()) > wounded + 20));

  await drag(page, await pixelOf(page, 2), outside);
  await page.keyboard.up('Shift');
  await shows(page, '#reasons', /Out of range/);
  await shows(page, '#life', /\+0\.5 a second/);
  await shows(page, '#buffs', /^$/);
  await eventually(async () => assert.equal(await glows(page, 2), false));

  await shows(page, '#event-list', /Footman #2 loses Healing[^]*Footman #2 gains Healing/);
  await page.uncheck('#show-buffs');
  await page.check('#show-effects');
  await page.fill('#event-search', 'drops');
  await shows(page, '#event-list', /^\d+\s+Footman #2 drops the glow of Life Regeneration$/);
});

viewerTest('sandbox edits show without a tick, and download as a scenario that runs', async (t, visit) => {
  const page = await visit((await serve(t, ['--empty', '--step'])).url);
  await page.fill('#spawn-type', 'footman');
  await page.selectOption('#spawn-owner', 'Player 2');
  await page.press('#spawn-type', 'Enter');
  await shows(page, '#unit-about', /#1 · hfoo · Player 2/);
  await shows(page, '#unit-list', /Footman/);
  await page.click('#wound');
  await shows(page, '#life', /200 \/ 400/);
  await page.fill('#aura', 'Devotion Aura');
  await page.press('#aura', 'Enter');
  await shows(page, '#legend', /Devotion/);
  await page.click('#step');
  await page.selectOption('#belonging', 'Devotion Aura');
  await page.click('#take');
  await shows(page, '#legend', /^$/);
  await page.click('#hide');
  await shows(page, '#unit-about', /hidden/);

  for (let ticks = 0; ticks < 3; ticks++) await page.click('#step');
  await eventually(async () => assert((await inViewer(page, ({ match }) => match.world.tick)) >= 3));
  const shown = await inViewer(page, ({ match }) => match.world.tick);
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#download')]);
  const { stdout } = await run(program, ['run', '--json', await download.path()]);
  assert.match(stdout, /"tick":0,"unit_spawn":\{"unit":1,"type":"hfoo","owner":2/);
  assert(Number(/"tick":(\d+),"end"/.exec(stdout)?.[1]) >= shown);

  await page.click('#remove');
  await eventually(async () => assert.equal(await inViewer(page, ({ match }) => match.world.units.size), 0));
  await page.fill('#spawn-type', 'dragon');
  await page.press('#spawn-type', 'Enter');
  await shows(page, '#toast', /Nothing is called “dragon”/);
  await page.fill('#spawn-type', ' ');
  await page.press('#spawn-type', 'Enter');
  await shows(page, '#toast', /Nothing is called “”/);
  await page.fill('#spawn-type', 'paladin');
  await page.press('#spawn-type', 'Enter');
  await shows(page, '#reasons', /has not learned Devotion Aura/);
});

viewerTest('it asks for a token, and offers only what the role may do', async (t, visit) => {
  const page = await visit((await serve(t, [], 'admin keys-of-this-very-test,observer eyes-of-this-very-test')).url);
  await enterToken(page, 'wrong');
  await shows(page, '#token-problem', /does not know/);
  await enterToken(page, 'eyes-of-this-very-test');
  await shows(page, '#unit-list', /Paladin/);
  assert(await page.isDisabled('#pause'));
  assert(await page.isHidden('#sandbox'));

  await page.reload();
  await page.getByRole('button', { name: 'Observer' }).click();
  await enterToken(page, 'kyes-of-this-very-test');
  await shows(page, '#token-problem', /does not know/);
  await page.click('#cancel');
  await shows(page, '#link', /^Connected/);
  await page.click('#role');
  await enterToken(page, 'keys-of-this-very-test');
  await shows(page, '#role', /Admin/);
  await page.waitForSelector('#sandbox');
  assert(await page.isEnabled('#pause'));

  await page.click('#role');
  await page.click('#sign-out');
  await shows(page, '#token-problem', /only those who have one/);
  await shows(page, '#unit-list', /^$/);
});

viewerTest('it shows a lost connection, and resumes by itself', async (t, visit) => {
  const first = await serve(t, []);
  const page = await visit(first.url);
  await pixelOf(page, 3);
  await page.click('#unit-1');
  await eventually(async () => assert((await inViewer(page, ({ match }) => match.world.tick)) > 60));
  await first.stop();
  await shows(page, '#link', /Reconnecting/);
  await page.click('#wound');
  await shows(page, '#toast', /connection is lost/);
  await serve(t, ['--http', new URL(first.url).host, '--scenario', await scenarioFile(t, FOUNTAIN_AND_FOOTMAN)]);
  await shows(page, '#link', /Connected/);
  await eventually(async () =>
    assert.deepEqual(await inViewer(page, ({ match }) => [...match.world.units.keys()]), [1, 2]),
  );
  await shows(page, '#unit-count', /^2$/);
  assert.equal(await inViewer(page, ({ match }) => match.selected), 0);
});

viewerTest('a replay scrubs forward and back, and has no sandbox', async (t, visit) => {
  const recording = join(await temporaryFolder(t), 'recording');
  const scenario = await scenarioFile(t, [...FOUNTAIN_AND_FOOTMAN, { tick: 2000, place: { unit: 2, x: 200 } }]);
  await run(program, ['run', scenario, '--until', '3000', '--quiet', '--record', recording]);
  const page = await visit((await serve(t, ['--replay', recording])).url);
  await page.click('#unit-2');
  await page.click('#pause');
  await shows(page, '#pause', /Play/);
  for (const [tick, glowing] of /** @type {const} */ ([
    [2500, true],
    [10, false],
  ])) {
    await page.fill('#timeline', String(tick));
    await shows(page, '#time', new RegExp(`tick ${tick.toLocaleString('en')}$`));
    await shows(page, '#buffs', glowing ? /Healing/ : /^$/);
    await eventually(async () => assert.equal(await glows(page, 2), glowing));
  }
  assert(await page.isHidden('#sandbox'));
});

viewerTest('the list and the map work from the keyboard', async (t, visit) => {
  const page = await visit((await serve(t, ['--step'])).url);
  await pixelOf(page, 13);
  await page.press('#map', '.');
  await shows(page, '#time', /tick 1$/);
  const fitted = await cameraOf(page);
  await shows(page, '#unit-list', /Paladin/);
  await page.keyboard.type('/skel');
  await shows(page, '#unit-count', /^3 of/);
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowUp']) await page.keyboard.press(key);
  await shows(page, '#unit-about', /^#13 · uske/);
  assert.equal(await page.getAttribute('#search', 'aria-activedescendant'), 'unit-13');

  await page.keyboard.press('Enter');
  await eventually(async () => assert.equal((await cameraOf(page)).x, 900));
  await page.keyboard.press('+');
  await page.click('#zoom-in');
  assert.equal((await cameraOf(page)).x, 900);
  await page.keyboard.press('ArrowRight');
  const moved = await cameraOf(page);
  assert(moved.scale > 1.9 * fitted.scale && moved.x > 900);
  await page.press('#map', 'f');
  await eventually(async () => assert.deepEqual(await cameraOf(page), fitted));
  await page.press('#map', 'Shift+ArrowUp');
  await eventually(async () => assert(await inViewer(page, ({ match }) => (match.inspected?.y ?? -850) > -850)));
});

viewerTest('names are text, without their colour codes', async (t, visit) => {
  const name = '<img src=x onerror=alert(1)><b>Bob';
  const scenario = await scenarioFile(t, [
    FOUNTAIN_AND_FOOTMAN[0],
    { spawn: { unit: 2, type: 'hfoo', x: 100, life: 20 } },
  ]);
  const renames = ['hfoo', 'Alif', 'Boar'].flatMap((id) => [
    '--set',
    `${id}.${id === 'Boar' ? 'Bufftip' : 'Name'}=|cffff0000${name}|r`,
  ]);
  const page = await visit((await serve(t, ['--scenario', scenario, ...renames])).url);
  await page.click('#unit-2');
  await page.click('#kill');
  await page.getByRole('button', { name: 'Revive' }).click();
  for (const selector of ['#unit-list', '#unit-name', '#buffs', '#reasons', '#regeneration', '#event-list']) {
    await shows(page, selector, /<img src=x onerror=alert\(1\)><b>Bob/);
  }
  assert.equal(await page.locator('img[src=x]').count(), 0);
  assert.doesNotMatch(await page.innerText('body'), /\|c|\|r/);
});

viewerTest('it follows only what is near the view, with ranges that reach in', async (t, visit) => {
  const scenario = await scenarioFile(t, [...FOUNTAIN_AND_FOOTMAN, { spawn: { unit: 3, type: 'hfoo', x: 50_000 } }]);
  const page = await visit((await serve(t, ['--scenario', scenario])).url);
  await pixelOf(page, 3);
  await inViewer(page, ({ camera }) => {
    camera.zoom(0.5 / camera.scale);
    camera.centreOn({ x: camera.width + 300, y: 0 });
  });
  await eventually(async () =>
    assert.deepEqual(await inViewer(page, ({ match }) => [...match.world.units.keys()]), [1, 2]),
  );
  await shows(page, '#legend', /Waters of Life/);
  await page.click('#unit-3');
  await eventually(async () =>
    assert.deepEqual(await inViewer(page, ({ match }) => [...match.world.units.keys()]), [3]),
  );
});

viewerTest('with too many units in view, it follows those near the centre and says so', async (t, visit) => {
  const trees = Array.from({ length: 52_000 }, (_, index) => ({
    spawn: { type: 'Tree', x: (index % 260) * 128, y: Math.floor(index / 260) * 128 },
  }));
  const page = await visit((await serve(t, ['--scenario', await scenarioFile(t, trees)])).url);
  await shows(page, '#notice', /Too many units/);
  await eventually(async () => assert(await inViewer(page, ({ match }) => match.world.scenery.size > 2000)));
  await inViewer(page, ({ camera }) => camera.zoom(10));
  await eventually(async () => assert.doesNotMatch(await page.innerText('#notice'), /Too many/));
});

viewerTest('it picks a match, and says so of one that is gone', async (t, visit) => {
  const { url } = await serve(t, []);
  const page = await visit(url);
  await shows(page, '#unit-list', /Paladin/);
  await inViewer(page, ({ match }) =>
    match.connection.ask({ create_match: { match: 'second', empty: true } }, 'status'),
  );
  await page.reload();
  await page.selectOption('#match', 'Match: second');
  await page.waitForURL(/match=second/);
  await shows(page, '#unit-count', /^0$/);
  await page.goto(`${url}?match=gone`);
  await shows(page, '#ended', /no match.*gone/);
  await page.selectOption('#match', 'Match: default');
  await shows(page, '#unit-list', /Paladin/);
});

viewerTest('on a phone, a tap selects and a pinch zooms', async (t, visit) => {
  const { url } = await serve(t, ['--scenario', await scenarioFile(t, FOUNTAIN_AND_FOOTMAN)]);
  const page = await visit(url, { viewport: { width: 360, height: 740 }, hasTouch: true });
  const { x, y } = await pixelOf(page, 2);
  await page.touchscreen.tap(x, y);
  await page.waitForSelector('#unit-name');
  await shows(page, '#unit-name', /Footman/);
  assert.equal(await page.evaluate(() => document.body.scrollWidth), 360);

  const { scale } = await cameraOf(page);
  const device = await page.context().newCDPSession(page);
  for (const [type, spread] of /** @type {const} */ ([
    ['touchStart', 30],
    ['touchMove', 60],
    ['touchMove', 90],
  ])) {
    await device.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: [
        { id: 0, x: 180 - spread, y: 160 },
        { id: 1, x: 180 + spread, y: 160 },
      ],
    });
  }
  await eventually(async () => assert((await cameraOf(page)).scale > 2 * scale));
});
