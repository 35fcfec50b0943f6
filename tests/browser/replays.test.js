// Recordings of the library, and links.
import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { eventually, inViewer, pixelOf, shows } from './browser.js';
import { cameraOf, enterToken, FOUNTAIN_AND_FOOTMAN, viewerTest } from './harness.js';
import { program, run, scenarioFile, serve, temporaryFolder } from './server.js';

/** @param {import('./server.js').Owner} owner The footman is healed from tick 1,900 to tick 2,400. */
async function library(owner) {
  const folder = await temporaryFolder(owner);
  const scenario = await scenarioFile(owner, [
    ...FOUNTAIN_AND_FOOTMAN,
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
  await shows(page, '#unit-count', /^2$/);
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
