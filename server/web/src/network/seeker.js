/** @import { Match } from '../state/match.js' */
/** @import { Subscription } from './subscription.js' */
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
  /** Whether the plot lacks the selected unit's past. */
  #lacksPast = false;
  #run = coalesced(async () => {
    await this.#seek();
    await this.#plotPast();
  }, REST_MS);

  /**
   * @param {Match} match
   * @param {Subscription} subscription
   */
  constructor(match, subscription) {
    this.match = match;
    this.subscription = subscription;
    let plotted = match.selected;
    match.selectionChanged.listen(() => {
      if (match.selected === plotted) return;
      plotted = match.selected;
      this.#lacksPast = true;
      if (match.isOwnReplay) this.#run();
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
    const from = this.#startOfSpan(tick);
    const { connection, world } = match;
    const catchesUp = isFinal && from < tick && match.isOwnReplay && world.units.size <= MOST_UNITS_CAUGHT_UP;
    this.#lacksPast = false;
    try {
      if (catchesUp) await this.#outOfSight(() => this.#play(from, tick), tick);
      else if (tick !== world.tick) await connection.ask({ control: { seek: tick } }, 'status');
      this.#lacksPast ||= isFinal && !(catchesUp && world.units.has(match.selected));
    } finally {
      if (this.sought === sought && this.#isFinal === isFinal) this.sought = null;
      this.#showResult();
    }
  }

  /** The plot has only the selected unit's past, so for another unit those ticks are played again. */
  async #plotPast() {
    const { match } = this;
    if (!this.#lacksPast || this.sought !== null) return;
    this.#lacksPast = false;
    if (!match.selected || !match.isOwnReplay || !match.status?.paused) return;
    const { tick } = await match.connection.ask({ control: {} }, 'status');
    const from = this.#startOfSpan(tick);
    if (from >= tick || !match.status.paused) return;
    try {
      await this.#outOfSight(() => this.subscription.followAside(match.selected, () => this.#play(from, tick)), tick);
    } finally {
      this.#showResult();
    }
  }

  /** @param {number} tick */
  #startOfSpan(tick) {
    return Math.max(this.match.status?.first_tick ?? 0, tick - (SPAN_SECONDS * 1000) / this.match.frametimeMs);
  }

  /**
   * @param {number} from
   * @param {number} tick
   */
  async #play(from, tick) {
    const { connection } = this.match;
    await connection.ask({ control: { paused: true, seek: from } }, 'status');
    await connection.ask({ step: { ticks: tick - from } }, 'ok');
  }

  /**
   * @param {() => Promise<void>} play Plays ticks that the map is not to show.
   * @param {number} tick Where they end.
   */
  async #outOfSight(play, tick) {
    const { connection, isHalted } = this.match;
    this.endsPaused = isHalted;
    this.match.isCatchingUp = true;
    await play();
    // The user may press Pause or Play at any moment of this.
    do await connection.ask({ control: { paused: this.endsPaused } }, 'status');
    while (this.match.status?.paused !== this.endsPaused && tick < (this.match.status?.end_tick ?? 0));
  }

  #showResult() {
    this.match.isCatchingUp = false;
    this.match.statusChanged.emit();
    this.match.ticked.emit();
  }
}
