// Recordings of the library, and links.
import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { eventually, inViewer, pixelOf, shows } from './browser.js';
import { cameraOf, enterToken, FOUNTAIN_AND_FOOTMAN, send, viewerTest } from './harness.js';
import { program, run, scenarioFile, serve, temporaryFolder } from './server.js';

/** @param {import('./server.js').Owner} owner The footman is healed from tick 1,900 to tick 2,400. */
async function library(owner) {
  const folder = await temporaryFolder(owner);
  const scenario = await scenarioFile(owner, [
    ...FOUNTAIN_AND_FOOTMAN,
    { spawn: { unit: 3, type: 'hbow', x: 60_000, life: 20 } },
    { tick: 1900, place: { unit: 2, x: 200 } },
    { tick: 2400, place: { unit: 2, x: 1200 } },
  ]);
  await run(program, ['run', scenario, '--until', '3000', '--quiet', '--record', join(folder, 'siege.recording')]);
  await writeFile(join(folder, 'junk.recording'), 'not a recording');
  return folder;
}

viewerTest('an observer scrubs a recording alone, and the plot and the log follow', async (t, visit) => {
  const { url } = await serve(t, ['--replays', await library(t)], 'observer eyes-of-this-very-test');
  const [page, other] = [await visit(url), await visit(`${url}?replay=siege&tick=50`)];
  for (const each of [page, other]) await enterToken(each, 'eyes-of-this-very-test');
  await page.selectOption('#match', 'Recording: siege');
  await page.waitForURL(/replay=siege/);
  await shows(page, '#unit-count', /^3$/);
  await page.click('#unit-2');
  await page.click('#pause');
  await shows(page, '#pause', /Play/);

  for (const [tick, log] of /** @type {const} */ ([
    [2000, /^19\d\d\s+Footman #2 gains Healing\s+1700\s+The log starts here/],
    [2500, /^24\d\d\s+Footman #2 loses Healing\s+2200\s+The log starts here/],
    [1000, /^700\s+The log starts here/],
  ])) {
    await page.fill('#timeline', String(tick));
    await shows(page, '#event-list', log);
    await eventually(async () =>
      assert.deepEqual(await inViewer(page, ({ plot }) => plot.span), { from: tick / 10 - 30, to: tick / 10 }),
    );
    await shows(page, '#pause', /Play/);
  }
  await shows(other, '#time', /tick 50$/);
  await other.click('#unit-2');
  await eventually(async () => assert.equal((await inViewer(other, ({ plot }) => plot.span)).from, 0.1));
  await other.evaluate(() => {
    const timeline = Object.assign(document.getElementById('timeline') ?? new EventTarget(), { value: '2000' });
    timeline.dispatchEvent(new Event('change'));
    document.getElementById('pause')?.click();
  });
  await eventually(async () => assert((await inViewer(other, ({ match }) => match.world.tick)) > 2005));
  assert(await page.isHidden('#tools'));

  await page.waitForURL(/tick=1000/);
  await page.reload();
  await shows(page, '#time', /tick 1,000$/);
  await shows(page, '#unit-name', /Footman/);
  await page.selectOption('#match', 'Recording: junk');
  await shows(page, '#ended', /cannot be opened/);
});

viewerTest('a pick in a paused recording keeps the log, and plots the unit however far it is', async (t, visit) => {
  const { url } = await serve(t, ['--replays', await library(t)]);
  const page = await visit(`${url}?replay=siege&tick=2190&view=0,0,3000`);
  await shows(page, '#event-list', /gains Healing/);
  for (let tick = 2191; tick <= 2230; tick++) {
    await page.keyboard.press('.');
    await shows(page, '#time', new RegExp(`tick ${tick.toLocaleString('en')}$`));
  }
  for (const [unit, name] of /** @type {const} */ ([
    [2, /Footman/],
    [3, /Bowman/],
  ])) {
    await page.click(`#unit-${unit}`);
    await shows(page, '#unit-name', name);
    await eventually(async () =>
      assert.deepEqual(await inViewer(page, ({ plot, match }) => !match.isCatchingUp && plot.span), {
        from: 193,
        to: 223,
      }),
    );
    await pixelOf(page, unit);
    await shows(page, '#event-list', /gains Healing/);
    await shows(page, '#time', /tick 2,230$/);
  }
});

viewerTest('a recording keeps its speed through a lost connection', async (t, visit) => {
  const [flags, tokens] = [['--replays', await library(t)], 'observer eyes-of-this-very-test'];
  const first = await serve(t, flags, tokens);
  const page = await visit(`${first.url}?replay=siege&tick=50`);
  await enterToken(page, 'eyes-of-this-very-test');
  await shows(page, '#time', /tick 50$/);
  await page.selectOption('#speed', '4');
  const statusOf = () => inViewer(page, ({ match }) => match.status);
  await eventually(async () => assert.equal((await statusOf())?.speed, 4));
  const before = await statusOf();
  await first.stop();
  await serve(t, ['--http', new URL(first.url).host, ...flags], tokens);
  await eventually(async () => assert.notEqual((await statusOf())?.match, before?.match));
  assert.equal((await statusOf())?.speed, 4);
});

viewerTest('a recording that is still being written is not called cut short', async (t, visit) => {
  const server = await serve(t, ['--replays', await temporaryFolder(t)]);
  await send(server, [{ record_match: { match: 'default', record: 'live' } }]);
  const page = await visit(`${server.url}?replay=live`);
  await shows(page, 'main', /still being recorded|only just begun/);
  assert.doesNotMatch(await page.innerText('main'), /cut short/);
});

viewerTest('a link holds the view and the selection, and one that makes no sense does no harm', async (t, visit) => {
  const { url } = await serve(t, ['--step']);
  const page = await visit(url);
  await page.getByRole('button', { name: /^Unholy Aura/ }).click();
  await page.waitForURL(/view=1400,-350,\d+.*unit=11|unit=11.*view=1400,-350,\d+/);
  const copy = await visit(page.url());
  await shows(copy, '#gives', /Unholy Aura/);
  const [theirs, ours] = [await cameraOf(copy), await cameraOf(page)];
  assert(theirs.x === ours.x && theirs.y === ours.y && Math.abs(theirs.scale / ours.scale - 1) < 0.01);

  const odd = await visit(`${url}?unit=4294967296&view=1e99,x,0&tick=-1`);
  await pixelOf(odd, 3);
  await shows(odd, '#link', /^Connected/);
});
