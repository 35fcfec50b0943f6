// The server tells of a walk only once, so the viewer must work out each later place by itself.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { eventually, inViewer, pixelOf } from './browser.js';
import { send, viewerTest } from './harness.js';
import { program, run, scenarioFile, serve, temporaryFolder } from './server.js';

const WALKS = [
  { spawn: { unit: 1, type: 'hfoo', x: -1000, y: -500 } },
  { spawn: { unit: 2, type: 'hbow', x: 1000, y: 500, life: 100 } },
  { spawn: { unit: 5, type: 'hcat', x: 0, y: 600 } },
  { tick: 2, move: { unit: 1, x: 900, y: 400 } },
  { tick: 2, move: { unit: 2, x: -900, y: 300 } },
  { tick: 2, move: { unit: 5, x: 0, y: 300 } },
  { tick: 30, add_item: { unit: 2, item: 'boot' } },
  { tick: 35, move: { unit: 1, x: -800, y: 500 } },
  { tick: 45, remove: { unit: 2 } },
  { tick: 46, spawn: { unit: 2, type: 'hfoo', x: 500, y: -500 } },
  { tick: 47, move: { unit: 2, x: -500, y: -400 } },
  { tick: 55, stop: { unit: 1 } },
];

viewerTest('walkers are drawn where the server has them', async (t, visit) => {
  // In a replay the page never asks where the units stand, so all that it draws comes from tracks.
  const recording = join(await temporaryFolder(t), 'walks.recording');
  await run(program, ['run', await scenarioFile(t, WALKS), '--until', '100', '--quiet', '--record', recording]);
  const server = await serve(t, ['--step', '--replay', recording]);
  await send(server, [{ step: { ticks: 1 } }]);
  const page = await visit(`${server.url}?view=0,0,3000`);
  /** @type {{tick: number, tracks?: {unit: number[], packed?: {unit_step: number[]}}}[]} */
  const frames = [];
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => {
      const { frame } = JSON.parse(String(payload));
      if (frame) frames.push(frame);
    }),
  );
  await page.reload();
  await pixelOf(page, 1);

  for (const ticks of [4, 7, 15, 6, 10, 8, 15]) {
    const { observation } = await send(server, [{ step: { ticks } }, { observe: {} }]);
    assert.equal(observation.unit.length, 3);
    for (const [row, id] of observation.unit.entries()) {
      await eventually(async () => {
        const drawn = await inViewer(
          page,
          ({ match, camera }, id) => {
            const unit = match.world.units.get(id);
            return unit && { ...camera.toWorld({ x: unit.screenX, y: unit.screenY }), life: unit.life };
          },
          id,
        );
        assert(drawn && Math.hypot(drawn.x - observation.x[row], drawn.y - observation.y[row]) < 0.2, `unit ${id}`);
        assert(Math.abs(drawn.life - observation.life[row]) < 0.001);
      });
    }
  }
  // In tick 10 all three walk, and only the one that heals is told of.
  assert.deepEqual(frames.find(({ tick }) => tick === 10)?.tracks?.packed?.unit_step, [2]);
});
