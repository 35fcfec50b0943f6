// Ordering a fight, watching it and measuring it.
/** @import { Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { eventually, inViewer, pixelOf, shows } from './browser.js';
import { assertFitsScreen, enterToken, PHONES, press, send, viewerTest } from './harness.js';
import { root, scenarioFile, serve, temporaryFolder } from './server.js';

const ADMIN = 'keys-of-this-very-test';
const PLAYER = 'hands-of-this-very-test';
const SCREENS = [{ viewport: { width: 1280, height: 800 }, hasTouch: false }, PHONES[0], PHONES[2]];
// The colours of draw-fights.js.
const [BLOW, HEAL, CHANNEL, STUN, FORM] = [0xffb38a, 0x6fdc8c, 0x9fd4ff, 0xffe066, 0xf0f4f8];

/**
 * Waits until the map has a colour close round a unit, below its bars, or until it has not.
 * @param {Page} page
 * @param {number} unit
 * @param {number} colour
 */
function paints(page, unit, colour, isWanted = true) {
  return eventually(async () => {
    const pixels = await inViewer(
      page,
      ({ match }, id) => {
        const drawn = match.world.units.get(id);
        const context = /** @type {HTMLCanvasElement} */ (document.getElementById('map')).getContext('2d');
        if (!drawn || !context) throw new Error(`unit ${id} is not on the map`);
        const reach = drawn.radius * 1.3 + 4;
        return [...context.getImageData(drawn.screenX - reach, drawn.screenY, 2 * reach, reach).data];
      },
      unit,
    );
    const parts = [colour >> 16, (colour >> 8) & 255, colour & 255];
    const isThere = pixels.some(
      (_, at) => at % 4 === 0 && pixels[at + 3] > 100 && parts.every((part, i) => Math.abs(pixels[at + i] - part) < 8),
    );
    assert.equal(isThere, isWanted, `#${colour.toString(16)} round unit ${unit}`);
  });
}

for (const screen of SCREENS) {
  const size = `${screen.viewport.width} x ${screen.viewport.height}`;

  viewerTest(`at ${size} a player attacks and casts, and the meter ranks what came of it`, async (t, visit) => {
    const scenario = await scenarioFile(t, [
      { spawn: { unit: 1, type: 'Hpal', x: -300 } },
      { learn: { unit: 1, ability: 'AHhb' } },
      { add_ability: { unit: 1, ability: 'AHad' } },
      { spawn: { unit: 2, type: 'hfoo', life: 150 } },
      { spawn: { unit: 3, type: 'obru', owner: 1, x: 400 } },
      { attack: { unit: 3, target: 2 } },
    ]);
    const server = await serve(t, ['--step', '--scenario', scenario], `admin ${ADMIN},player:0 ${PLAYER}`);
    const ask = (/** @type {object} */ request) => send(server, [request], { token: ADMIN });
    const page = await visit(server.url, screen);
    const touch = (/** @type {string} */ name) =>
      page.getByRole('button', { name, exact: true })[screen.hasTouch ? 'tap' : 'click']();
    const touchUnit = async (/** @type {number} */ unit, down = 0) => {
      const { x, y } = await pixelOf(page, unit);
      await (screen.hasTouch ? page.touchscreen.tap(x, y + down) : page.mouse.click(x, y + down));
    };
    const attackOf = async (/** @type {number} */ unit) => (await ask({ inspect: { unit } })).unit_state.attack;
    await enterToken(page, PLAYER);
    await shows(page, '#role', /Player 0/);

    await touchUnit(2);
    if (screen.hasTouch) await touch('Act');
    await touch('Attack');
    await touchUnit(3);
    await eventually(async () => assert.deepEqual(await attackOf(2), { target: 3 }));
    await eventually(async () => {
      await touchUnit(1);
      assert.equal(await inViewer(page, ({ match }) => match.inspected?.unit), 1);
    });
    await touch('Cast Holy Light');
    await touchUnit(2);
    await eventually(async () => assert((await ask({ inspect: { unit: 2 } })).unit_state.life > 150));
    await touch('Attack');
    await touchUnit(1, 45);
    await eventually(async () => assert((await attackOf(1))?.goal.y < 0));
    await touch('Stop');
    await eventually(async () => assert.equal(await attackOf(1), undefined));
    await assertFitsScreen(page);

    await ask({ step: { ticks: 80 } });
    await touch('Meter');
    await shows(page, '#meter-list', /^Brute #3\s+\d+\s+\d+%\s+Footman #2\s+\d+\s+\d+%$/);
    await page.selectOption('#meter-by', 'Abilities');
    await shows(page, '#meter-list', /^Weapons Player 1\s[^]*Weapons Player 0\s/);
    await page.selectOption('#measure', 'Healing');
    await shows(page, '#meter-list', /^Holy Light Player 0\s+\d+\s+100%$/);
    await page.selectOption('#measure', 'Prevented');
    await shows(page, '#meter-list', /^Devotion Aura Player 0\s+\d+\s+100%$/);
    await assertFitsScreen(page);
    await page.selectOption('#meter-by', 'Units');
    await page.selectOption('#measure', 'Damage');
    await page.locator('#meter-list button').first()[screen.hasTouch ? 'tap' : 'click']();
    await eventually(async () => assert.equal(await inViewer(page, ({ match }) => match.selected), 3));
    await touch('Reset');
    await shows(page, '#meter-list', /^$/);
    await shows(page, '#meter-state', /since tick 80$/);
  });
}

viewerTest('blows and heals are drawn and fade, and the meter has their sums', async (t, visit) => {
  const scenario = await scenarioFile(t, [
    { spawn: { unit: 1, type: 'hcle' } },
    { spawn: { unit: 2, type: 'hfoo', x: 250, life: 100 } },
    { spawn: { unit: 3, type: 'obru', owner: 1, x: 600 } },
  ]);
  const server = await serve(t, ['--step', '--scenario', scenario]);
  const page = await visit(server.url);
  await paints(page, 3, BLOW, false);
  await send(server, [
    { damage: { unit: 3, amount: 30 } },
    { damage: { unit: 3, amount: 12 } },
    { cast: { unit: 1, ability: 'Ahea', target: 2 } },
    { step: { ticks: 1 } },
  ]);
  await paints(page, 3, BLOW);
  await paints(page, 2, HEAL);
  await shows(page, '#event-list', /Cleric #1 casts Heal on Footman #2/);
  assert.doesNotMatch(await page.innerText('#event-list'), /revives/);
  await send(server, [{ step: { ticks: 7 } }]);
  await paints(page, 3, BLOW, false);
  await paints(page, 2, HEAL, false);
  await press(page, 'Meter');
  await shows(page, '#meter-list', /^Commands, or units unseen\s+42\s+100%$/);
  await send(server, [{ save_match: { save: 'now' } }, { restore_match: { save: 'now' } }]);
  await shows(page, '#meter-list', /^$/);
});

viewerTest('stuns, channels and forms show on their units, also to one who comes late', async (t, visit) => {
  const scenario = await scenarioFile(t, [
    { spawn: { unit: 1, type: 'nwar', x: -600 } },
    { spawn: { unit: 2, type: 'Hsag', y: 400 } },
    { spawn: { unit: 3, type: 'Ochf', x: 400 } },
    { spawn: { unit: 4, type: 'obru', owner: 1, x: 620 } },
    { learn: { unit: 2, ability: 'AHbz' } },
    { learn: { unit: 3, ability: 'AOws' } },
  ]);
  const server = await serve(t, ['--step', '--scenario', scenario]);
  await send(server, [{ step: { ticks: 1 } }]);
  const page = await visit(server.url);
  await page.click('#orders-tab');
  await page.click('#unit-2');
  await press(page, 'Cast Blizzard');
  await page.press('#map', 'Enter');
  await shows(page, '#unit-about', /channels Blizzard/);
  await page.click('#unit-3');
  await press(page, 'Cast War Stomp');
  await page.click('#unit-1');
  await press(page, 'Cast Stone Form');
  await shows(page, '#unit-about', /in another form/);
  await page.press('#map', 'Escape');
  await page.click('#fit');
  await send(server, [{ step: { ticks: 7 } }]);

  for (const each of [page, await visit(server.url)]) {
    await paints(each, 1, FORM);
    await paints(each, 2, CHANNEL);
    await paints(each, 4, STUN);
    await paints(each, 3, STUN, false);
  }
  await send(server, [{ step: { ticks: 100 } }]);
  await paints(page, 4, STUN, false);
  await paints(page, 2, CHANNEL, false);
});

viewerTest('a unit that changes its form in play changes on the map and in the log', async (t, visit) => {
  const scenario = await scenarioFile(t, [
    { spawn: { unit: 1, type: 'nwar' } },
    { tick: 5, cast: { unit: 1, ability: 'Astn' } },
  ]);
  const server = await serve(t, ['--step', '--scenario', scenario]);
  const page = await visit(server.url);
  await paints(page, 1, FORM, false);
  await send(server, [{ step: { ticks: 10 } }]);
  await shows(page, '#event-list', /Stone Warden #1 turns into Warden Statue/);
  await paints(page, 1, FORM);
});

viewerTest('a spell for trees takes a tree as its target', async (t, visit) => {
  const scenario = await scenarioFile(t, [
    { spawn: { unit: 1, type: 'hcle', life: 50 } },
    { spawn: { unit: 2, type: 'Tree', x: 200 } },
  ]);
  const changes = ['Ahea.code=Aeat', 'Ahea.targs1=tree'].flatMap((each) => ['--set', each]);
  // The demo's scenery has no targType, so none of it counts as a tree.
  const folder = await temporaryFolder(t);
  await mkdir(join(folder, 'Units'));
  await writeFile(
    join(folder, 'Units/DestructableData.slk'),
    'ID;P\nC;X1;Y1;K"DestructableID"\nC;X2;K"targType"\nC;X1;Y2;K"Tree"\nC;X2;K"tree"\nE\n',
  );
  const data = ['--data', join(root, 'configs/demo'), '--data', folder];
  const server = await serve(t, ['--step', '--scenario', scenario, ...data, ...changes]);
  const page = await visit(`${server.url}?unit=1`);
  await page.click('#orders-tab');
  await press(page, 'Cast Heal');
  const { x, y } = await pixelOf(page, 1);
  await page.mouse.click(x + 200 * (await inViewer(page, ({ camera }) => camera.scale)), y);
  await eventually(async () =>
    assert.equal((await send(server, [{ transcript: {} }])).transcript.lines.at(-1).cast?.target, 2),
  );
});

viewerTest("a crowd is drawn in its players' colours, and a unit in it flashes when it is hit", async (t, visit) => {
  const crowd = Array.from({ length: 900 }, (_, index) => ({
    spawn: {
      unit: index + 1,
      type: 'hfoo',
      owner: index < 450 ? 0 : 1,
      x: (index % 30) * 300,
      y: Math.floor(index / 30) * 300,
    },
  }));
  const server = await serve(t, ['--step', '--scenario', await scenarioFile(t, crowd)]);
  const page = await visit(server.url);
  await shows(page, '#notice', /So many units/);
  await paints(page, 100, 0xf4605c);
  await paints(page, 800, 0x5b8dff);
  await send(server, [{ damage: { unit: 100, amount: 5 } }, { step: { ticks: 1 } }]);
  await paints(page, 100, 0xffffff);
  await paints(page, 800, 0xffffff, false);
});
