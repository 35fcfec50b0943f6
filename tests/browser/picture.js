// Takes docs/viewer.png: the demo, paused at one tick.
import { join } from 'node:path';
import { inViewer, launch, open, shows } from './browser.js';
import { root, serve } from './server.js';

const TICK = 96;

/** @type {(() => unknown)[]} */
const cleanUps = [];
const owner = { after: (/** @type {any} */ cleanUp) => void cleanUps.unshift(cleanUp) };
const browser = await launch();
try {
  const { url } = await serve(owner, ['--step']);
  const { page } = await open(owner, browser, `${url}?unit=1&view=550,-750,3500`, {
    viewport: { width: 1400, height: 960 },
  });
  await shows(page, '#clock', /Day|Night/);
  await page.click('button[data-report=meter]');
  await inViewer(page, ({ match }, ticks) => match.connection.ask({ step: { ticks } }, 'ok'), TICK);
  await shows(page, '#meter-list', /#/);
  await page.mouse.move(0, 0);
  // The lists are refreshed by a timer, and the glows fade in.
  await page.waitForTimeout(2000);
  await page.screenshot({ path: join(root, 'docs/viewer.png') });
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
  await browser.close();
}
