// What the page says when something cannot be done, or has changed under it.
import assert from 'node:assert/strict';
import { eventually, inViewer, pixelOf, shows } from './browser.js';
import { enterToken, FOUNTAIN_AND_FOOTMAN, press, send, viewerTest } from './harness.js';
import { scenarioFile, serve, temporaryFolder } from './server.js';

const ADMIN = 'keys-of-this-very-test';
const PLAYER = 'hands-of-this-very-test';

viewerTest('a log that is held follows the selection', async (t, visit) => {
  const deaths = Array.from({ length: 30 }, () => [{ set: { unit: 2, life: 0 } }, { revive: { unit: 2 } }]).flat();
  const server = await serve(t, ['--step', '--scenario', await scenarioFile(t, FOUNTAIN_AND_FOOTMAN)]);
  const page = await visit(`${server.url}?unit=2`);
  await pixelOf(page, 2);
  await page.check('#show-selected');
  await send(server, [...deaths, { step: { ticks: 1 } }]);
  await shows(page, '#event-list', /Footman #2 dies/);
  await page.locator('#event-list').evaluate((list) => (list.scrollTop = 100));
  await shows(page, '#event-state', /held/);
  await page.click('#unit-1');
  await eventually(async () => assert.doesNotMatch(await page.innerText('#event-list'), /Footman/));
});

viewerTest('the token of a closed match can be given up', async (t, visit) => {
  const server = await serve(t, [], `admin ${ADMIN},player:0@second ${PLAYER}`);
  await send(server, [{ create_match: { match: 'second' } }], { token: ADMIN });
  const page = await visit(server.url);
  await enterToken(page, PLAYER);
  await shows(page, '#role', /Player 0/);
  await send(server, [{ close_match: { match: 'second' } }], { token: ADMIN });
  await page.reload();
  await shows(page, '#ended', /Your token opens no other match/);
  await page.click('#role');
  await page.click('#sign-out');
  await shows(page, '#token-problem', /only those who have one/);
});

viewerTest('a double click gives one item, and each click on Learn gives a rank', async (t, visit) => {
  const scenario = await scenarioFile(t, [{ spawn: { unit: 1, type: 'Hpal', level: 6 } }]);
  const server = await serve(t, ['--step', '--scenario', scenario]);
  const page = await visit(`${server.url}?unit=1`);
  await page.fill('#item', 'boots');
  await page.dblclick('#give-item');
  await page.click('#orders-tab');
  await page.getByRole('button', { name: 'Learn Devotion Aura' }).click({ clickCount: 3 });
  await shows(page, '#gives', /Devotion Aura, rank 3/);
  assert.deepEqual((await send(server, [{ inspect: { unit: 1 } }])).unit_state.items, ['boot']);
});

viewerTest('the sandbox does not hide a guess, and tells what is not simulated', async (t, visit) => {
  const scenario = await scenarioFile(t, FOUNTAIN_AND_FOOTMAN);
  for (const [name, words, researched] of /** @type {const} */ ([
    ['Holy Armor', /Which one\? “armor” fits (Holy Armor, Iron Armor|Iron Armor, Holy Armor)/, 0],
    ['Iron Armor', /is now at level 1.*one of 2/, 1],
  ])) {
    const names = ['--set', 'Rpla.Name=Iron Armor', '--set', `Rlit.Name=${name}`];
    const server = await serve(t, ['--step', '--scenario', scenario, ...names]);
    const page = await visit(`${server.url}?unit=2`);
    await page.fill('#upgrade', 'armor');
    await page.click('#research');
    await shows(page, '#toast', words);
    assert.equal((await send(server, [{ transcript: {} }])).transcript.lines.length, 2 + researched);
    await page.fill('#aura', 'web');
    await page.click('#give');
    await shows(page, '#toast', /Web \(Aweb\) is not simulated/);
  }
});

viewerTest('Put back goes with its unit', async (t, visit) => {
  const server = await serve(t, ['--step', '--scenario', await scenarioFile(t, FOUNTAIN_AND_FOOTMAN)]);
  const page = await visit(`${server.url}?unit=2`);
  await pixelOf(page, 2);
  await press(page, 'Place');
  await page.press('#map', 'Enter');
  await page.waitForSelector('#put-back:enabled');
  await page.click('#unit-1');
  await send(server, [{ remove: { unit: 2 } }]);
  await eventually(async () => assert.equal(await page.getAttribute('#put-back', 'disabled'), ''));
});

viewerTest(
  'a player is told of a lost connection, and keeps the log through a restart on a journal',
  async (t, visit) => {
    const scenario = await scenarioFile(t, FOUNTAIN_AND_FOOTMAN);
    const flags = ['--step', '--scenario', scenario, '--journal', await temporaryFolder(t)];
    const tokens = `admin ${ADMIN},player:0 ${PLAYER}`;
    const first = await serve(t, flags, tokens);
    const page = await visit(first.url);
    await enterToken(page, PLAYER);
    await pixelOf(page, 2);
    await eventually(async () => assert(await inViewer(page, ({ match }) => match.world.clock)));
    await send(first, [{ set: { unit: 2, life: 0 } }, { step: { ticks: 5 } }], { token: ADMIN });
    await shows(page, '#event-list', /Footman #2 dies/);
    await first.stop();
    await shows(page, '#no-orders', /no connection/);
    const second = await serve(t, ['--http', new URL(first.url).host, ...flags], tokens);
    await shows(page, '#event-list', /The server restarted here[^]*Footman #2 dies/);
    await second.stop();
  },
);
