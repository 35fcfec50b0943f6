// The page on small screens, with touch.
/** @import { Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { eventually, inViewer, pixelOf, shows } from './browser.js';
import { assertFitsScreen, PHONES, tap, viewerTest } from './harness.js';
import { program, run, scenarioFile, serve, temporaryFolder } from './server.js';

/**
 * Swipes up and to the left, near the bottom right corner, where the panel is.
 * @param {Page} page
 */
async function swipe(page) {
  const { width, height } = page.viewportSize() ?? assert.fail();
  const device = await page.context().newCDPSession(page);
  for (const [across, down] of [
    [0, 20],
    [40, 0],
  ]) {
    for (let step = 0; step <= 4; step++) {
      const touchPoints = [{ x: width - 20 - step * across, y: height - 10 - step * down }];
      await device.send('Input.dispatchTouchEvent', { type: step ? 'touchMove' : 'touchStart', touchPoints });
    }
    await device.send('Input.dispatchTouchEvent', { type: 'touchCancel', touchPoints: [] });
  }
}

for (const phone of PHONES) {
  const size = `${phone.viewport.width} x ${phone.viewport.height}`;

  viewerTest(`at ${size} every panel fits the screen, and a search has room`, async (t, visit) => {
    const page = await visit(`${(await serve(t, ['--step'])).url}?unit=3`, phone);
    await shows(page, '#link', /Connected/);
    await assertFitsScreen(page);
    await page.waitForSelector('#unit-name');
    await swipe(page);
    await assertFitsScreen(page);
    for (const tab of await page.locator('nav button').all()) {
      await tab.click();
      await assertFitsScreen(page);
    }
    await tap(page, 'Auras');
    await page.fill('#search', 'a');
    const heights = await page
      .locator('#finder .scrolls:visible')
      .evaluateAll((all) => all.map((it) => it.clientHeight));
    assert(heights.length > 0 && heights.every((height) => height >= 56), `the lists are ${heights} high`);
  });

  viewerTest(`at ${size} the playback bar keeps its shape late in a recording`, async (t, visit) => {
    const folder = await temporaryFolder(t);
    const scenario = await scenarioFile(t, [{ spawn: { type: 'hfoo' } }]);
    await run(program, ['run', scenario, '--until', '12000', '--quiet', '--record', join(folder, 'long.recording')]);
    const page = await visit(`${(await serve(t, ['--replays', folder])).url}?replay=long&tick=5`, phone);
    await shows(page, '#time', /tick 5$/);
    const before = await page.locator('#playback').boundingBox();
    await page.fill('#timeline', '11000');
    await shows(page, '#time', /tick 11,000$/);
    assert.deepEqual(await page.locator('#playback').boundingBox(), before);
    await assertFitsScreen(page);
    assert(await page.locator('#tick').evaluate((it) => it.scrollWidth <= it.clientWidth));
  });
}

viewerTest('a legend that does not fit says so, and unfolds', async (t, visit) => {
  const page = await visit((await serve(t, ['--step'])).url, PHONES[0]);
  await shows(page, '#legend', /Devotion/);
  const isWhole = () => page.locator('#legend').evaluate((it) => it.scrollHeight <= it.clientHeight);
  assert.equal(await isWhole(), false);
  await tap(page, 'More');
  assert.equal(await isWhole(), true);
  await assertFitsScreen(page);
});

viewerTest("no name is cut at the map's edge", async (t, visit) => {
  const scenario = await scenarioFile(t, [{ spawn: { unit: 1, type: 'nfoh' } }]);
  const page = await visit(`${(await serve(t, ['--step', '--scenario', scenario])).url}?unit=1`, PHONES[0]);
  await pixelOf(page, 1);
  for (const corner of [0, 1]) {
    const margins = await eventually(() =>
      inViewer(
        page,
        async ({ camera }, far) => {
          const context = /** @type {HTMLCanvasElement} */ (document.getElementById('map')).getContext('2d');
          if (!context) throw new Error('the map has no context');
          /** @type {number[]} */
          const margins = [];
          context.fillText = (text, x, y) => {
            const half = context.measureText(text).width / 2;
            margins.push(x - half, camera.width - x - half, y - 5, camera.height - y - 5);
          };
          camera.pan(far * camera.width - camera.screenX(0), far * camera.height - camera.screenY(0));
          for (let pictures = 0; pictures < 2; pictures++) await new Promise(requestAnimationFrame);
          if (margins.length === 0) throw new Error('no name was drawn');
          return margins;
        },
        corner,
      ),
    );
    assert(Math.min(...margins) >= 0, `the margins are ${margins}`);
  }
});
