// Who may change the match, and by which acts.
import assert from 'node:assert/strict';
import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { eventually, inViewer, pixelOf, shows } from './browser.js';
import { drag, enterToken, FOUNTAIN_AND_FOOTMAN, press, send, viewerTest } from './harness.js';
import { program, run, scenarioFile, serve, temporaryFolder } from './server.js';

viewerTest('looking never edits, and a placing can be put back', async (t, visit) => {
  const server = await serve(t, ['--step', '--scenario', await scenarioFile(t, FOUNTAIN_AND_FOOTMAN)]);
  const page = await visit(server.url, { hasTouch: true });
  const commands = async () => (await send(server, [{ transcript: {} }])).transcript.lines.length;
  const start = await pixelOf(page, 2);
  await drag(page, start, { x: start.x + 5, y: start.y });
  await shows(page, '#unit-name', /Footman/);
  await drag(page, start, { x: start.x - 90, y: start.y });
  const { x, y } = await pixelOf(page, 2);
  assert(x < start.x - 50);
  const device = await page.context().newCDPSession(page);
  await device.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y }] });
  await device.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x, y: y + 60 }] });
  await device.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  assert.equal(await commands(), 2);

  const placeOf = async () => (await send(server, [{ inspect: { unit: 2 } }])).unit_state.x;
  await page.click('#place');
  await page.mouse.click(x - 100, y);
  await eventually(async () => assert((await placeOf()) < 1100));
  await page.click('#put-back');
  await eventually(async () => assert.equal(await placeOf(), 1200));
});

viewerTest('a player moves, stops, learns and casts with its own units alone', async (t, visit) => {
  const scenario = await scenarioFile(t, [
    { spawn: { unit: 1, type: 'Hpal', owner: 2 } },
    { spawn: { unit: 2, type: 'hcle', owner: 2, x: 150, y: 200 } },
    { spawn: { unit: 3, type: 'hfoo', owner: 2, x: 300, y: 200, life: 50 } },
    { spawn: { unit: 4, type: 'hfoo', owner: 3, x: 900 } },
    { add_item: { unit: 1, item: 'salv' } },
  ]);
  const server = await serve(
    t,
    ['--step', '--scenario', scenario],
    'admin keys-of-this-very-test,player:2 hands-of-this-very-test',
  );
  /** @param {number} unit */
  const stateOf = async (unit) =>
    (await send(server, [{ inspect: { unit } }], { token: 'keys-of-this-very-test' })).unit_state;
  const page = await visit(server.url);
  await enterToken(page, 'hands-of-this-very-test');
  await page.click('#unit-4');
  await shows(page, '#no-orders', /belongs to Player 3/);
  await shows(page, '#reasons', /only of allied units/);
  await shows(page, '#notice', /hides from you/);
  assert(await page.isDisabled('#move'));
  assert(await page.isHidden('#sandbox-tab'));

  await page.click('#unit-1');
  await page.getByRole('button', { name: 'Learn Devotion Aura' }).dblclick();
  await shows(page, '#gives', /Devotion Aura, rank 1/);
  await page.click('#move');
  const from = await pixelOf(page, 1);
  await page.mouse.click(from.x - 100, from.y);
  await eventually(async () => assert((await stateOf(1)).goal?.x < -100));
  await page.click('#move');
  await page.click('#stop');
  await eventually(async () => assert.equal(await page.getAttribute('#move', 'aria-pressed'), 'false'));
  await eventually(async () => assert.equal((await stateOf(1)).goal, undefined));
  await press(page, 'Use Salve');
  await page.click('#unit-1');
  await shows(page, '#buffs', /Salved/);

  await page.click('#unit-2');
  await press(page, 'Cast Heal');
  await page.press('#search', 'ArrowDown');
  assert.equal(await page.getAttribute('[data-action=cast][data-id=Ahea]', 'aria-pressed'), 'true');
  const target = await pixelOf(page, 3);
  await page.mouse.click(target.x, target.y);
  await eventually(async () => assert((await stateOf(3)).life > 50));
  await shows(page, '#actions', /ready in/);
  await press(page, 'Auto Heal');
  await eventually(async () => assert.deepEqual((await stateOf(2)).switched_on, ['Ahea']));
  await press(page, 'Cast Inner Fire');
  await page.click('#unit-3');
  await shows(page, '#toast', /Liturgy/);
});

viewerTest('the sandbox sets levels, items and research, and its controls stay put', async (t, visit) => {
  const server = await serve(t, ['--empty', '--step']);
  const page = await visit(server.url);
  await shows(page, '#notice', /no units/);
  const places = () =>
    page
      .locator('#sandbox button, #toolbar button, #playback button')
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  const before = await places();
  await page.fill('#spawn-type', 'hpal');
  await page.getByRole('button', { name: 'Spawn' }).dblclick();
  await shows(page, '#unit-about', /^#1 /);
  await press(page, 'Spawn');
  await shows(page, '#unit-about', /^#2 /);
  await page.reload();
  await pixelOf(page, 2);
  await page.fill('#spawn-type', 'Paladin');
  await press(page, 'Spawn');
  await shows(page, '#unit-about', /^#3 /);
  const { x, y } = (await send(server, [{ observe: {} }])).observation;
  for (const [a, b] of [
    [0, 1],
    [0, 2],
    [1, 2],
  ])
    assert(Math.hypot(x[a] - x[b], y[a] - y[b]) > 50);

  for (const [field, text] of [
    ['#level', '4'],
    ['#item', 'banner'],
    ['#upgrade', 'plating'],
    ['#aura', 'Heal'],
  ]) {
    await page.fill(field, text);
    await page.press(field, 'Enter');
  }
  await shows(page, '#unit-about', /level 4 · War Banner/);
  await shows(page, '#gives', /Command Aura/);
  await page.fill('#aura-rank', '4294967296');
  await page.click('#give');
  await shows(page, '#toast', /rank of Heal can only be 1/);
  assert.deepEqual(await places(), before);
  const { lines } = (await send(server, [{ transcript: {} }])).transcript;
  assert.deepEqual(
    lines
      .slice(3)
      .flatMap(Object.keys)
      .filter((/** @type {string} */ key) => key !== 'tick'),
    ['set', 'add_item', 'research', 'add_ability'],
  );
});

viewerTest("a halted match shows another client's edits, also after a reload", async (t, visit) => {
  const server = await serve(t, ['--step', '--scenario', await scenarioFile(t, FOUNTAIN_AND_FOOTMAN)]);
  await send(server, [{ step: { ticks: 3 } }]);
  const page = await visit(server.url);
  await pixelOf(page, 2);
  await send(server, [
    { spawn: { type: 'hbow', x: 300 } },
    { place: { unit: 2, x: 600 } },
    { set: { unit: 2, life: 0 } },
    { remove: { unit: 1 } },
  ]);
  const showsEdits = () =>
    eventually(async () =>
      assert.deepEqual(
        await inViewer(page, ({ match }) =>
          [...match.world.units.values()].map(({ id, x, dead }) => [id, x, dead]).sort(),
        ),
        [
          [2, 600, true],
          [3, 300, false],
        ],
      ),
    );
  await showsEdits();
  await page.reload();
  await showsEdits();
  await page.click('#step');
  await shows(page, '#time', /tick 4$/);
  await showsEdits();
});

viewerTest('a closed match is said to be closed, and no edit goes to another', async (t, visit) => {
  const server = await serve(t, []);
  await send(server, [{ create_match: { match: 'second' } }]);
  const page = await visit(`${server.url}?match=second&unit=3`);
  await shows(page, '#unit-name', /Paladin/);
  await send(server, [{ close_match: { match: 'second' } }, { create_match: { match: 'second' } }]);
  await shows(page, '#ended', /An admin closed the match/);
  assert(await page.isHidden('#remove'));
  assert.match(page.url(), /match=second/);
  assert.equal(await inViewer(page, ({ match }) => match.connection.welcome), null);
});

viewerTest('after a restore the scenario is downloaded with the save that it starts from', async (t, visit) => {
  const server = await serve(t, ['--step', '--scenario', await scenarioFile(t, [{ spawn: { type: 'hfoo' } }])]);
  const page = await visit(server.url);
  /** @type {import('playwright-core').Download[]} */
  const downloads = [];
  page.on('download', (download) => downloads.push(download));
  await page.click('#unit-1');
  await send(server, [{ step: { ticks: 5 } }, { save_match: { save: 'now' } }, { restore_match: { save: 'now' } }]);
  await shows(page, '#toast', /restored/);
  await send(server, [{ damage: { unit: 1, amount: 100 } }, { step: { ticks: 20 } }]);
  await shows(page, '#time', /tick 25$/);
  await page.click('#download');
  await shows(page, '#toast', /starts from a save.*aurasim run --load default.save default.jsonl/);
  await eventually(async () => assert.equal(downloads.length, 2));

  const folder = await temporaryFolder(t);
  for (const download of downloads) await download.saveAs(join(folder, download.suggestedFilename()));
  await appendFile(join(folder, 'default.jsonl'), '{"tick": 25, "inspect": {"unit": 1}}\n');
  const { stdout } = await run(program, ['run', '--json', '--load', 'default.save', 'default.jsonl'], { cwd: folder });
  // The footman is from the save and its wound from the scenario. It has since healed for 21 ticks.
  assert.match(stdout, /"type":"hfoo".*"life":301\.05,/);

  await server.stop();
  await shows(page, '#link', /Reconnecting/);
  await page.click('#download');
  await shows(page, '#toast', /connection is lost/);
  assert.equal(downloads.length, 2);
});
