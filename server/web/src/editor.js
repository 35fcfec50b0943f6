/** @import { Match } from './match.js' */
/** @import { Point } from './protocol.js' */
/** @import { Subscription } from './subscription.js' */
import { coalesced } from './tasks.js';

const PLACE_REST_MS = 50;

/** Sends an admin's commands. A halted match tells of them only at its next tick, so this shows them until then. */
export class Editor {
  /** @type {Set<number>} Units that were changed since the last frame. */
  #untold = new Set();
  #placing = { unit: 0, x: 0, y: 0 };
  #place = coalesced(() => this.#sendPlace(), PLACE_REST_MS);
  #preview = coalesced(() => Promise.all([...this.#untold].map((unit) => this.#previewUnit(unit))));

  /**
   * @param {Match} match
   * @param {Subscription} subscription
   */
  constructor(match, subscription) {
    this.match = match;
    this.subscription = subscription;
    match.frameComing.listen(() => this.#untold.clear());
    // A snapshot leaves out what no frame has told yet.
    match.snapshotTaken.listen(this.#preview);
  }

  /**
   * @param {object} command
   * @param {number} [unit] Whom it changes; left out for a spawn.
   * @returns {Promise<number>} The unit.
   */
  async command(command, unit) {
    const ok = await this.match.connection.ask({ command }, 'ok');
    unit ??= ok.unit;
    if (this.match.isHalted) {
      this.#untold.add(unit);
      await this.#previewUnit(unit);
      // Only tracks say what a unit provides, counting its items.
      if ('add_ability' in command || 'remove_ability' in command || 'revive' in command) this.subscription.renew();
    }
    this.match.edited.emit();
    return unit;
  }

  /**
   * For a drag: places that come faster than the server answers are skipped, but never the last.
   * @param {number} unit
   * @param {Point} point
   */
  place(unit, { x, y }) {
    this.#placing = { unit, x: Math.round(x), y: Math.round(y) };
    this.#place();
  }

  async #sendPlace() {
    try {
      await this.command({ place: this.#placing }, this.#placing.unit);
    } catch (error) {
      // The map has already moved the unit.
      this.subscription.renew();
      throw error;
    }
  }

  /** @param {number} unit */
  async #previewUnit(unit) {
    const state = await this.match.inspect(unit);
    if (state) this.match.world.preview(state);
    else this.match.world.forget(unit);
  }
}
