// What the tests of the viewer share. Each file that imports it gets a browser of its own.
/** @import { BrowserContextOptions, Page } from 'playwright-core' */
/** @import { TestContext } from 'node:test' */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { inViewer, launch, open } from './browser.js';
import { program, run } from './server.js';

const browser = await launch();
after(() => browser.close());

export const FOUNTAIN_AND_FOOTMAN = [
  { spawn: { unit: 1, type: 'nfoh', owner: 15 } },
  { spawn: { unit: 2, type: 'hfoo', x: 1200, life: 20 } },
];

/** Phones, upright and on their sides. */
export const PHONES = [
  [320, 568],
  [390, 720],
  [568, 320],
  [667, 375],
].map(([width, height]) => ({ viewport: { width, height }, hasTouch: true, isMobile: true }));

/**
 * A test that also fails if the page has an error, breaks its policy or asks another site for anything.
 * @param {string} name
 * @param {(t: TestContext, visit: (url: string, options?: BrowserContextOptions) => Promise<Page>) => Promise<void>} body
 */
export function viewerTest(name, body) {
  test(name, { timeout: 120_000 }, async (t) => {
    /** @type {string[][]} */
    const problems = [];
    await body(t, async (url, options) => {
      const opened = await open(t, browser, url, options);
      problems.push(opened.problems);
      return opened.page;
    });
    assert.deepEqual(problems.flat(), []);
  });
}

/**
 * @param {Page} page
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 */
export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 5 });
  await page.mouse.up();
}

/** @param {Page} page */
export const cameraOf = (page) => inViewer(page, ({ camera: { x, y, scale } }) => ({ x, y, scale }));

/**
 * Sends requests as another client, and gives the answer to the last.
 * @param {{address: string}} server
 * @param {object[]} requests
 * @param {{match?: string, token?: string}} as
 */
export async function send({ address }, requests, { match = 'default', token = '' } = {}) {
  const lines = requests.map((request) => JSON.stringify(request));
  const { stdout } = await run(program, ['send', '--json', '--connect', address, '--match', match, ...lines], {
    env: { ...process.env, AURASIM_TOKEN: token },
  });
  return JSON.parse(stdout.trim().split('\n').at(-1) ?? '');
}

/**
 * @param {Page} page
 * @param {string} token
 */
export async function enterToken(page, token) {
  await page.fill('#token', token);
  await page.press('#token', 'Enter');
}

/**
 * Fails if the page is larger than its screen, has slid, or has a control that sticks out of its part of the page.
 * @param {Page} page
 */
export async function assertFitsScreen(page) {
  const found = await page.evaluate(() => ({
    width: Math.max(innerWidth, document.documentElement.scrollWidth, document.body.scrollWidth),
    height: Math.max(innerHeight, document.documentElement.scrollHeight),
    slid: scrollX + scrollY + (visualViewport?.pageLeft ?? 0) + (visualViewport?.pageTop ?? 0),
    outside: [...document.querySelectorAll(':is(header, main, nav, .panel) :is(button, select, input, label, span)')]
      .filter((each) => {
        const [box, part] = [each, each.closest('header, main, nav, .panel')].map((it) => it?.getBoundingClientRect());
        return box && part && box.width > 0 && (box.left < part.left - 1 || box.right > part.right + 1);
      })
      .map((each) => each.id || each.textContent),
  }));
  assert.deepEqual(found, { ...page.viewportSize(), slid: 0, outside: [] });
}

/**
 * @param {Page} page
 * @param {string} name
 */
export const tap = (page, name) => page.getByRole('button', { name, exact: true }).tap();

/**
 * @param {Page} page
 * @param {string} name
 */
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
