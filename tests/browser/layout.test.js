// Nothing covers a unit, at any width.
/** @import { Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, inViewer, shows } from './browser.js';
import { enterToken, press, viewerTest } from './harness.js';
import { root, serve } from './server.js';

const shared = join(root, '../shared');
/** @param {string} map */
const onMap = (map) => ['--data', join(shared, 'data/tft-1.27'), '--map', join(shared, 'maps', map)];
const WORLDS = {
  'the demo': [],
  'Echo Isles': onMap('tft_melee_echoisles.w3x'),
  WarChasers: onMap('roc_warchasers.w3m'),
};

/**
 * The ids of the units that are off the map, or under anything that shows.
 * @param {Page} page
 * @param {number} only 0 for all.
 */
function coveredUnits(page, only) {
  return inViewer(
    page,
    async ({ match }, id) => {
      await new Promise(requestAnimationFrame);
      const map = /** @type {Element} */ (document.getElementById('map')).getBoundingClientRect();
      const boxes = [...document.querySelectorAll('button, select, input, #clock, #caption, .chip:not(:empty)')]
        .filter((each) => !each.closest('.scrolls, datalist'))
        .map((each) => each.getBoundingClientRect());
      const units = [...match.world.units.values()].filter((unit) => !id || unit.id === id);
      if (units.length === 0) throw new Error('no unit is drawn yet');
      return units
        .filter(({ screenX, screenY, radius }) => {
          const [x, y] = [map.x + screenX, map.y + screenY];
          /** @type {(box: DOMRect, margin: number) => boolean} */
          const isIn = (box, margin) =>
            x > box.left - margin && x < box.right + margin && y > box.top - margin && y < box.bottom + margin;
          return !isIn(map, -radius) || boxes.some((box) => box.width > 0 && isIn(box, radius));
        })
        .map((unit) => unit.id);
    },
    only,
  );
}

for (const [name, flags] of Object.entries(WORLDS)) {
  viewerTest(`on ${name}, no unit lies under a control after Fit or a pick from the list`, async (t, visit) => {
    if (flags.length > 0 && !existsSync(shared)) return t.skip('it needs ../shared');
    const { url } = await serve(t, ['--step', ...flags], 'admin keys-of-this-very-test');
    for (const [width, height] of [
      [320, 568],
      [390, 720],
      [1280, 800],
    ]) {
      const page = await visit(url, { viewport: { width, height }, hasTouch: width < 1000 });
      await enterToken(page, 'keys-of-this-very-test');
      await shows(page, '#role', /Admin/);
      if (width < 1000) await press(page, 'Units');
      for (const row of [0, 7]) {
        await page.locator('#unit-list li').nth(row).click();
        const unit = await inViewer(page, ({ match }) => match.selected);
        await eventually(async () =>
          assert.equal(await inViewer(page, ({ camera, match }) => camera.x === match.inspected?.x), true),
        );
        await eventually(async () => assert.deepEqual(await coveredUnits(page, unit), []));
      }
      await page.click('#fit');
      await eventually(async () =>
        assert(await inViewer(page, ({ camera, match }) => camera.isFitted && match.world.units.size > 0)),
      );
      await eventually(async () =>
        assert.equal(
          String(await inViewer(page, ({ match }) => match.world.units.size)),
          await page.textContent('#unit-count'),
        ),
      );
      await eventually(async () => assert.deepEqual(await coveredUnits(page, 0), []));

      const header = await page
        .locator('header > :visible')
        .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
      header.forEach((box, index) => assert(box.right <= (header[index + 1]?.left ?? width)));
      assert.equal(await page.evaluate(() => document.body.scrollWidth), width);
      assert(await page.isVisible('#caption'));
      await page.close();
    }
  });
}
