/** @import { TestContext } from 'node:test' */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const program = resolve(root, process.env.AURASIM ?? 'build/aurasim');
export const run = promisify(execFile);

/** @typedef {Pick<TestContext, 'after'>} Owner Cleans up when it ends. */

/** @param {Owner} owner */
export async function temporaryFolder(owner) {
  const folder = await mkdtemp(join(tmpdir(), 'aurasim-'));
  owner.after(() => rm(folder, { recursive: true }));
  return folder;
}

/**
 * @param {Owner} owner
 * @param {object[]} lines
 */
export async function scenarioFile(owner, lines) {
  const path = join(await temporaryFolder(owner), 'scenario.jsonl');
  await writeFile(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  return path;
}

/**
 * Starts a real server on free ports.
 * @param {Owner} owner
 * @param {string[]} flags
 * @param {string} [tokens]
 */
export async function serve(owner, flags, tokens) {
  const child = spawn(program, ['serve', '--listen', '127.0.0.1:0', '--log-level', 'error', ...flags], {
    env: { ...process.env, AURASIM_TOKENS: tokens },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  const stop = async () => {
    child.kill();
    await exited;
  };
  owner.after(stop);
  let address = '';
  for await (const line of createInterface(child.stdout)) {
    address = line.match(/^listening on (\S+)/)?.[1] ?? address;
    const url = line.match(/^viewer at (\S+)/)?.[1];
    if (url) return { address, url, stop };
  }
  throw new Error('the server ended before it was ready');
}
