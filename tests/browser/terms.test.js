// The match's rules, its alliances, and what its map's script set up.
import assert from 'node:assert/strict';
import { eventually, inViewer, pixelOf, shows } from './browser.js';
import { assertFitsScreen, PHONES, press, send, viewerTest } from './harness.js';
import { scenarioFile, serve, temporaryFolder } from './server.js';

// A map's script enters the world as commands like these.
const SCRIPT = [
  { spawn: { unit: 1, type: 'hfoo' } },
  { spawn: { unit: 2, type: 'Hpal', owner: 1, x: 9000 } },
  { spawn: { unit: 3, type: 'obru', owner: 2, x: 300 } },
  { ally: { player: 0, other: 1, allied: true } },
  { ally: { player: 1, other: 0, allied: true } },
  { ally: { player: 2, other: 0, allied: true } },
  { research: { player: 1, upgrade: 'Rpla', level: 2 } },
  { handicap: { player: 2, share: 0.5 } },
  { set: { unit: 2, hidden: true } },
  { set_time: { hour: 23, frozen: true } },
  { end_script: {} },
];

for (const screen of [{ viewport: { width: 1280, height: 800 }, hasTouch: false }, PHONES[0], PHONES[2]]) {
  const size = `${screen.viewport.width} x ${screen.viewport.height}`;

  viewerTest(`at ${size} the terms are shown, and a hidden unit is found`, async (t, visit) => {
    const flags = ['--step', '--retail', '--stacking', 'family', '--scenario', await scenarioFile(t, SCRIPT)];
    const server = await serve(t, flags);
    const page = await visit(`${server.url}?view=0,0,1000`, screen);
    const touch = (/** @type {string} */ name) =>
      page.getByRole('button', { name, exact: true })[screen.hasTouch ? 'tap' : 'click']();
    await touch('Terms');
    await shows(page, '#rules-in-force', /^retail.*stacking[^]*as Blizzard ships it/);
    await shows(
      page,
      '#players',
      /^Player 0\s+Allied with Player 1\s+Player 1\s+Allied with Player 0\s+Research: Plating 2/,
    );
    await shows(page, '#players', /Player 2\s+An ally to Player 0, but not in return\s+Handicap: 50% of max life$/);
    await shows(page, '#script', /froze the clock\. It hid 1 unit,/);
    await touch('Paladin #2');
    await eventually(async () => assert.equal(await inViewer(page, ({ camera }) => camera.x), 9000));
    await pixelOf(page, 2);
    await assertFitsScreen(page);

    await send(server, [{ set: { unit: 2, hidden: false } }, { set: { unit: 3, hidden: true } }]);
    await shows(page, '#script', /froze the clock\.$/);
    if (screen.hasTouch) await touch('Units');
    await page.fill('#search', 'hidden');
    await shows(page, '#unit-list', /^Brute\s+hidden #3$/);
  });
}

viewerTest('the terms follow a save that brings other rules', async (t, visit) => {
  const saves = ['--step', '--saves', await temporaryFolder(t)];
  const first = await serve(t, [...saves, '--retail']);
  await send(first, [{ save_match: { save: 'retail' } }]);
  await first.stop();
  const server = await serve(t, saves);
  const page = await visit(server.url);
  await press(page, 'Terms');
  await shows(page, '#rules-in-force', /^OpenRealm/);
  await shows(page, '#script', /No map's script has run/);
  await pixelOf(page, 3);
  await send(server, [{ restore_match: { save: 'retail' } }]);
  await shows(page, '#rules-in-force', /^retail/);
  await shows(page, '#rules', /retail/);
});
