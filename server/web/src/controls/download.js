/** @import { Match } from '../state/match.js' */
import { make } from '../helpers/dom.js';
import { toast } from './notices.js';

/**
 * @param {string} name
 * @param {BlobPart} content
 */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(make('a', ''), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Saves the match's commands as a scenario. If they do not go back to an empty world, it also saves the world that
 * they start from. Without that world they would play another match, so then it says why, and saves nothing.
 * @param {Match} match
 */
export async function downloadScenario({ connection, status, world }) {
  const { lines, complete, reason, save } = await connection.ask({ transcript: {} }, 'transcript');
  if (!complete && !save) return toast(`No scenario can be downloaded: ${reason}.`);
  const name = status?.match ?? 'scenario';
  // A scenario ends with its last line, and what the edits led to came after them.
  const text = [...lines, { tick: world.tick, clock: {} }].map((line) => `${JSON.stringify(line)}\n`).join('');
  download(`${name}.jsonl`, text);
  if (complete) return;
  download(
    `${name}.save`,
    Uint8Array.from(atob(save), (byte) => byte.charCodeAt(0)),
  );
  toast(
    `The scenario starts from a save, since ${reason}. Play it with: aurasim run --load ${name}.save ${name}.jsonl`,
  );
}
