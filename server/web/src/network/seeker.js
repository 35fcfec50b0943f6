/** @import { Match } from '../state/match.js' */
import { SPAN_SECONDS } from '../panels/plot.js';
import { coalesced } from '../helpers/tasks.js';

const REST_MS = 100;
const MOST_UNITS_CAUGHT_UP = 2000;

/**
 * Takes a replay to a tick. In a replay of the page's own, it goes to half a minute before that tick and plays
 * the rest at once, so that the plot and the log show what led to it.
 */
export class Seeker {
  /** @type {number | null} Where the user has put the timeline, until the server is there. */
  sought = null;
  /** Whether the replay is to stay paused after the ticks that are being caught up. */
  endsPaused = false;
  #isFinal = false;
  #run = coalesced(() => this.#seek(), REST_MS);

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
    // The plot has only the selected unit's past, so for another unit those ticks are played again.
    let plotted = match.selected;
    match.selectionChanged.listen(() => {
      const isOther = match.selected !== plotted && match.selected !== 0;
      plotted = match.selected;
      if (isOther && match.isOwnReplay && match.status?.paused && this.sought === null)
        this.seek(match.world.tick, true);
    });
  }

  /**
   * @param {number} tick
   * @param {boolean} isFinal False while the user still drags.
   */
  seek(tick, isFinal) {
    this.sought = tick;
    this.#isFinal = isFinal;
    this.#run();
  }

  async #seek() {
    const { match, sought } = this;
    const isFinal = this.#isFinal;
    if (sought === null || !match.status) return;
    const tick = Math.max(match.status.first_tick, Math.min(match.status.end_tick, sought));
    const from = Math.max(match.status.first_tick, tick - (SPAN_SECONDS * 1000) / match.frametimeMs);
    try {
      if (isFinal && from < tick && match.isOwnReplay && match.world.units.size <= MOST_UNITS_CAUGHT_UP)
        await this.#catchUp(from, tick);
      else if (tick !== match.world.tick) await match.connection.ask({ control: { seek: tick } }, 'status');
    } finally {
      if (this.sought === sought && this.#isFinal === isFinal) this.sought = null;
      match.isCatchingUp = false;
      match.statusChanged.emit();
      match.ticked.emit();
    }
  }

  /**
   * @param {number} from
   * @param {number} tick
   */
  async #catchUp(from, tick) {
    const { connection, isHalted } = this.match;
    this.endsPaused = isHalted;
    this.match.isCatchingUp = true;
    await connection.ask({ control: { paused: true, seek: from } }, 'status');
    await connection.ask({ step: { ticks: tick - from } }, 'ok');
    // The user may press Pause or Play at any moment of this.
    do await connection.ask({ control: { paused: this.endsPaused } }, 'status');
    while (this.match.status?.paused !== this.endsPaused && tick < (this.match.status?.end_tick ?? 0));
  }
}
