import { LOST, RequestError } from '../network/connection.js';
import { capitalised } from './format.js';
import { inPlainWords } from './reasons.js';
import { toast } from '../controls/notices.js';

/**
 * Shows why a request failed. A lost connection has its own sign.
 * @param {unknown} error
 */
export function report(error) {
  if (!(error instanceof RequestError)) reportError(error);
  else if (error.code !== LOST) toast(capitalised(inPlainWords(error.message)));
}

/**
 * The same for what the user asked for, which must not vanish without a word.
 * @param {unknown} error
 */
export function reportAction(error) {
  if (error instanceof RequestError && error.code === LOST)
    toast('The connection is lost, so that may not have been done.');
  else report(error);
}

/**
 * Wraps a task so that runs never overlap: calls made during a run become one more run after it.
 * @param {() => Promise<unknown>} task
 * @param {number} restMs The least time between runs.
 */
export function coalesced(task, restMs = 0) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await task().catch(report);
      if (restMs > 0) await new Promise((resolve) => setTimeout(resolve, restMs));
    }
    running = false;
  };
}

/**
 * Repeats a task while the page can be seen.
 * @param {() => Promise<unknown>} task
 * @param {() => number} restMs
 */
export function poll(task, restMs) {
  setTimeout(async () => {
    if (!document.hidden) await task().catch(report);
    poll(task, restMs);
  }, restMs());
}
