/** @import { Owner } from './server.js' */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, run, serve, temporaryFolder } from './server.js';

/** @typedef {(owner: Owner, server: {address: string, url: string}, token: string) => Promise<{stdout: string}>} Example */

/** @type {Example} */
async function python(owner, { address }, token) {
  const stubs = await temporaryFolder(owner);
  const protos = ['command', 'event', 'protocol'].map((name) => `proto/aurasim/v1/${name}.proto`);
  await run('protoc', ['-I', 'proto', `--python_out=${stubs}`, ...protos], { cwd: root });
  // The system's Python is the one that sees the system's protobuf package.
  return run(process.env.PYTHON ?? '/usr/bin/python3', [join(root, 'examples/python/fountain.py'), address], {
    env: { ...process.env, PYTHONPATH: stubs, AURASIM_TOKEN: token },
  });
}

/** @type {Example} */
function javascript(_owner, { url }, token) {
  const flags = 'WebSocket' in globalThis ? [] : ['--experimental-websocket'];
  return run(
    process.execPath,
    [...flags, join(root, 'examples/javascript/fountain.mjs'), `${url.replace('http', 'ws')}ws`],
    {
      env: { ...process.env, AURASIM_TOKEN: token },
    },
  );
}

// Long enough that the hello's length takes two bytes.
const TOKEN = 'secret'.repeat(30);

for (const example of [python, javascript]) {
  test(`the ${example.name} example sees a footman heal`, { timeout: 60_000 }, async (t) => {
    const { stdout } = await example(t, await serve(t, ['--empty', '--speed', '4'], `admin ${TOKEN}`), TOKEN);
    assert.match(stdout, /^tick \d+: unit 2 gains Boar$/m);
    assert(Number(stdout.match(/^unit 2 has ([\d.]+) life/m)?.[1]) > 130, stdout);
  });

  test(`the ${example.name} example fails plainly with a wrong token`, { timeout: 60_000 }, async (t) => {
    await assert.rejects(example(t, await serve(t, ['--empty'], `admin ${TOKEN}`), 'wrong'), {
      code: 1,
      stderr: /^error: .*token/m,
    });
  });
}
