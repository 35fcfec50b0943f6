/** @import { Match } from './match.js' */
import { make } from './dom.js';
import { toast } from './notices.js';

/**
 * Saves the match's commands as a scenario. A scenario that lacks some would play another match, so then it says
 * why, and saves none.
 * @param {Match} match
 */
export async function downloadScenario({ connection, status, world }) {
  const { lines, complete, reason } = await connection.ask({ transcript: {} }, 'transcript');
  if (!complete) return toast(`No scenario can be downloaded: ${reason}.`);
  // A scenario ends with its last line, and what the edits led to came after them.
  const text = [...lines, { tick: world.tick, clock: {} }].map((line) => `${JSON.stringify(line)}\n`).join('');
  const href = URL.createObjectURL(new Blob([text], { type: 'application/jsonl' }));
  Object.assign(make('a', ''), { href, download: `${status?.match ?? 'scenario'}.jsonl` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
