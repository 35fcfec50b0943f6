/** @import { Match } from '../state/match.js' */
/** @import { Point } from './protocol.js' */
import { setNotice } from '../controls/notices.js';
import { Signal } from '../helpers/signal.js';
import { coalesced, reportAction } from '../helpers/tasks.js';

const CHECK_REST_MS = 500;

/**
 * A command that waits for the user to pick a place or a unit.
 * @typedef {object} Aim
 * @property {string} key Tells the button that began it.
 * @property {'point' | 'target' | 'either'} wants
 * @property {boolean} [takesTrees] Whether its target may be scenery.
 * @property {string} words What is picked, such as "where to move".
 * @property {(at: Point, target: number) => unknown} act
 */

/** Sends the user's commands. A click on the map gives one only after a button has asked for it. */
export class Editor {
  /** @type {Aim | null} */
  aim = null;
  /** @type {(Point & {unit: number}) | null} Where the unit that was last placed had been. */
  placedFrom = null;
  changed = new Signal();

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
    for (const signal of [match.selectionChanged, match.connection.lost]) signal.listen(() => this.setAim(null));
    match.startedOver.listen(() => (this.placedFrom = null));
    const check = coalesced(() => this.#forgetPlacingIfGone(), CHECK_REST_MS);
    for (const signal of [match.edited, match.previewed, match.ticked]) signal.listen(() => this.placedFrom && check());
  }

  /** Whether a unit that is picked now becomes a target. */
  get wantsUnit() {
    return this.aim !== null && this.aim.wants !== 'point';
  }

  /**
   * @param {object} command
   * @returns {Promise<{unit: number} | undefined>} Nothing if it failed, which the user is told.
   */
  async command(command) {
    this.setAim(null);
    try {
      const ok = await this.match.connection.ask({ command }, 'ok');
      this.match.edited.emit();
      return ok;
    } catch (error) {
      reportAction(error);
      return undefined;
    }
  }

  /** @param {Aim | null} aim The same one again cancels it. */
  setAim(aim) {
    this.aim = aim?.key === this.aim?.key ? null : aim;
    setNotice('aim', this.aim ? `Pick ${this.aim.words}. Escape or the same button cancels.` : '');
    this.changed.emit();
  }

  /**
   * Gives the command that waits, if this is what it waits for.
   * @param {Point} point
   * @param {number} target A unit, or 0.
   * @returns {boolean} Whether one was waiting.
   */
  pick({ x, y }, target) {
    const { aim } = this;
    if (aim && (aim.wants !== 'target' || target)) {
      this.setAim(null);
      aim.act({ x: Math.round(x), y: Math.round(y) }, target);
    }
    return aim !== null;
  }

  /**
   * @param {number} unit
   * @param {Point} point
   */
  async place(unit, { x, y }) {
    const before = await this.match.inspect(unit).catch(() => null);
    const ok = await this.command({ place: { unit, x: Math.round(x), y: Math.round(y) } });
    if (ok && before) this.placedFrom = { unit, x: before.x, y: before.y };
    this.changed.emit();
  }

  async #forgetPlacingIfGone() {
    const placing = this.placedFrom;
    if (!placing || (await this.match.inspect(placing.unit)) || placing !== this.placedFrom) return;
    this.placedFrom = null;
    this.changed.emit();
  }

  async putBack() {
    const place = this.placedFrom;
    this.placedFrom = null;
    this.changed.emit();
    if (place) await this.command({ place });
  }
}
