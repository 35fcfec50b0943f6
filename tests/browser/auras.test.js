// A map maker finds an aura, and sees whom it reaches.
import assert from 'node:assert/strict';
import { eventually, inViewer, pixelOf, shows } from './browser.js';
import { FOUNTAIN_AND_FOOTMAN, press, send, viewerTest } from './harness.js';
import { scenarioFile, serve } from './server.js';

const CAMP = [
  { spawn: { unit: 1, type: 'nfoh', owner: 15 } },
  { spawn: { unit: 2, type: 'hfoo', x: 200 } },
  { spawn: { unit: 3, type: 'hcat', x: -200 } },
  { spawn: { unit: 4, type: 'Hpal', x: 3000 } },
  { learn: { unit: 4, ability: 'AHad' } },
  { spawn: { unit: 5, type: 'hfoo', x: 3200 } },
  { add_item: { unit: 5, item: 'tome' } },
  { spawn: { unit: 6, type: 'Hsag', x: 1500, y: 1500 } },
];

viewerTest('an aura is found by its name, and shows whom it reaches and passes over', async (t, visit) => {
  const page = await visit((await serve(t, ['--scenario', await scenarioFile(t, CAMP)])).url);
  await shows(
    page,
    '#aura-list',
    /^Devotion Aura[^]*Warden's Devotion[^]*Waters of Life[^]*Brilliance Aura\s+AHab unlearned/,
  );
  await page.getByRole('button', { name: /^Waters of Life/ }).click();
  await shows(
    page,
    '#gives',
    /Gives \+4% of max life[^]*Footman #2[^]*Passes over 1: it is only for creatures, and the unit is a machine[^]*Catapult #3/,
  );

  /** @param {number} unit The colour of the ring to its right. */
  const ringOf = (unit) =>
    inViewer(
      page,
      ({ match }, id) => {
        const { screenX = 0, screenY = 0, radius = 0 } = match.world.units.get(id) ?? {};
        const context = /** @type {HTMLCanvasElement} */ (document.getElementById('map')).getContext('2d');
        const [red, green, , alpha] = context?.getImageData(screenX + radius * 1.2 + 4.5, screenY, 1, 1).data ?? [];
        return alpha < 130 ? 'none' : red > green ? 'red' : 'green';
      },
      unit,
    );
  await eventually(async () => assert.deepEqual([await ringOf(2), await ringOf(3)], ['green', 'red']));

  await page.getByRole('button', { name: /^Warden's Devotion/ }).click();
  await shows(page, '#gives', /Applies to no unit[^]*on which another aura of its kind wins\s+Paladin #4\s+Footman #5/);
  await shows(page, '#legend', /Warden's Devotion/);
  await press(page, 'Paladin #4');
  await shows(page, '#unit-about', /^#4 /);

  for (const [query, found] of [
    ['warden', '#5'],
    ['akin', '#5'],
    ['hpal', '#4'],
    ['Health', '#1'],
    ['brilli', '#6'],
  ]) {
    await page.fill('#search', query);
    await shows(page, '#unit-list', new RegExp(`^[^#]*${found}$`));
  }
  await page.fill('#search', 'thorns');
  await page.getByRole('button', { name: /^Thorns Aura/ }).click();
  await shows(page, '#aura-list', /No unit of the match has it/);
});

viewerTest(
  'a buff shows what each aura really gives, and timed buffs and ignored abilities show too',
  async (t, visit) => {
    const scenario = await scenarioFile(t, [
      { spawn: { unit: 1, type: 'nasp' } },
      { add_ability: { unit: 1, ability: 'AUau' } },
      { spawn: { unit: 2, type: 'osha', x: 100 } },
      { add_ability: { unit: 2, ability: 'Akin' } },
      { cast: { unit: 2, ability: 'Ablo', target: 1 } },
    ]);
    const changes = ['Akin.code=AUau', 'Akin.DataA1=0.5', 'Akin.BuffID1=BUau', 'AUau.DataB1=9', 'BUau.Bufftip= '];
    const page = await visit(
      (await serve(t, ['--scenario', scenario, ...changes.flatMap((each) => ['--set', each])])).url,
    );
    await page.click('#unit-1');
    await shows(page, '#buffs', /^Warden's Devotion\s/);
    await shows(page, '#buffs', /\+50% move speed[^\n]*Warden's Devotion of #2/);
    await shows(page, '#buffs', /\+9 natural life[^\n]*Unholy Aura of #1/);
    await shows(page, '#buffs', /Bloodlust, \d+\.\d s left\s+\+\d+% move speed/);
    await shows(page, '#ignored', /Web, of Asp #1/);
  },
);

viewerTest('it says when circles are left out, and lists a selection far down', async (t, visit) => {
  const crowd = Array.from({ length: 400 }, (_, index) => ({
    spawn: { type: 'nfoh', x: (index % 20) * 200, y: Math.floor(index / 20) * 200 },
  }));
  const { url } = await serve(t, ['--scenario', await scenarioFile(t, crowd)]);
  const page = await visit(`${url}?unit=390`);
  await shows(page, '#notice', /Over 150 aura circles/);
  await eventually(async () => {
    const [row, list] = [await page.locator('#unit-390').boundingBox(), await page.locator('#unit-list').boundingBox()];
    assert(row && list && row.y >= list.y && row.y + row.height <= list.y + list.height + 1);
  });
  const bare = await visit((await serve(t, ['--scenario', await scenarioFile(t, [{ spawn: { type: 'Tree' } }])])).url);
  await shows(bare, '#notice', /no units\. A protected map/);
});

viewerTest('the log says what it misses, and that it holds still', async (t, visit) => {
  const server = await serve(t, ['--scenario', await scenarioFile(t, FOUNTAIN_AND_FOOTMAN)]);
  const page = await visit(server.url);
  await pixelOf(page, 2);
  const flicker = Array.from({ length: 150 }, () => [{ set: { unit: 2, life: 0 } }, { revive: { unit: 2 } }]).flat();
  await send(server, flicker);
  await shows(page, '#event-list', /revives/);
  await eventually(async () => {
    await page.locator('#event-list li').last().scrollIntoViewIfNeeded();
    assert((await page.locator('#event-list li').count()) > 100);
  });
  await send(server, flicker.slice(0, 2));
  await shows(page, '#event-state', /held; \d+ new/);
  await page.click('#newest');
  await shows(page, '#event-state', /in and near the view/);

  await page.click('#unit-2');
  await page.check('#show-selected');
  await shows(page, '#unit-name', /Footman/);
  await send(server, [{ place: { unit: 2, x: 90_000 } }]);
  await shows(page, '#event-list', /^\d+\s+Footman #2 is out of view; its events are missed/);
  await shows(page, '#event-state', /#2 is out of view/);
});
