/** @import { Browser, BrowserContextOptions, Page } from 'playwright-core' */
/** @import { Owner } from './server.js' */
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { root } from './server.js';

/** @typedef {typeof import('../../server/web/src/main.js')} Viewer */

const PATIENCE_MS = 30_000;
// What the browser itself logs while a test has stopped the server.
const WHILE_STOPPED = /^WebSocket connection|ERR_CONNECTION_REFUSED/;

export function launch() {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  const executablePath = process.env.CHROMIUM ?? onPath;
  assert(executablePath, 'put chromium on PATH, or name a browser in CHROMIUM');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/**
 * Serves the viewer from the checkout, under the server's own policy, to try a change without a build.
 * @param {Page} page
 * @param {string} url
 */
async function serveFromDisk(page, url) {
  const policy = (await fetch(url)).headers.get('content-security-policy') ?? '';
  await page.context().grantPermissions(['local-network-access']);
  await page.route(`${url}**`, (route) => {
    const file = new URL(route.request().url()).pathname.slice(1) || 'index.html';
    return route.fulfill({ path: join(root, 'server/web', file), headers: { 'content-security-policy': policy } });
  });
}

/**
 * Opens the viewer. `problems` collects its errors, breaches of its policy and requests to other sites.
 * @param {Owner} owner
 * @param {Browser} browser
 * @param {string} url
 * @param {BrowserContextOptions} options
 */
export async function open(owner, browser, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const site = new URL('/', url).href;
  owner.after(() => page.close());
  /** @type {string[]} */
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.stack ?? error.message));
  page.on(
    'console',
    (message) => message.type() === 'error' && !WHILE_STOPPED.test(message.text()) && problems.push(message.text()),
  );
  page.on('request', (request) => request.url().startsWith(site) || problems.push(`a request for ${request.url()}`));
  if (process.env.VIEWER_FROM_DISK) await serveFromDisk(page, site);
  await page.goto(url);
  return { page, problems };
}

/**
 * Runs a function in the page, on the viewer's own objects.
 * @template T
 * @param {Page} page
 * @param {(viewer: Viewer, argument: number) => T} look
 * @returns {Promise<Awaited<T>>}
 */
export function inViewer(page, look, argument = 0) {
  return page.evaluate(`import('./src/main.js').then((viewer) => (${look})(viewer, ${argument}))`);
}

/**
 * Repeats a check until it passes, and in the end throws its last failure.
 * @template T
 * @param {() => Promise<T>} check
 */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/**
 * @param {Page} page
 * @param {string} selector
 * @param {RegExp} pattern
 */
export function shows(page, selector, pattern) {
  return eventually(async () => assert.match(await page.locator(selector).innerText(), pattern));
}

/**
 * Where a unit is on the page, once the map has it.
 * @param {Page} page
 * @param {number} unit
 */
export function pixelOf(page, unit) {
  return eventually(() =>
    inViewer(
      page,
      async ({ match }, id) => {
        await new Promise(requestAnimationFrame);
        const [drawn, box] = [match.world.units.get(id), document.getElementById('map')?.getBoundingClientRect()];
        if (!drawn || !box) throw new Error(`unit ${id} is not on the map`);
        return { x: box.x + drawn.screenX, y: box.y + drawn.screenY };
      },
      unit,
    ),
  );
}
