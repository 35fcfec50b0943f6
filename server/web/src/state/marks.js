/** @import { Frame } from '../network/protocol.js' */
/** @import { Match } from './match.js' */

/**
 * @typedef {object} Mark
 * @property {'blow' | 'spell' | 'heal' | 'cast'} kind A spell is the damage of an ability.
 * @property {number} tick
 * @property {number} source
 * @property {number} unit
 * @property {string} ability
 * @property {number} amount
 */

const LIFE_TICKS = 6;
const MOST_KEPT = 3000;

/** The blows, heals and casts of the last few ticks. They age by the match's clock, so a pause holds them. */
export class Marks {
  /** @type {Mark[]} Oldest first. */
  recent = [];
  #tickedAt = 0;

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
    match.frameComing.listen((frame) => this.#add(frame));
    match.jumped.listen(() => (this.recent = []));
  }

  /**
   * How much of its life a mark has behind it, from 0 to 1.
   * @param {Mark} mark
   * @param {number} now
   */
  age({ tick }, now) {
    const { world, frametimeMs, status } = this.match;
    const sinceFrame = Math.min(1, ((now - this.#tickedAt) * (status?.speed ?? 1)) / frametimeMs);
    return Math.min(1, (world.tick - 1 - tick + sinceFrame) / LIFE_TICKS);
  }

  /** @param {Frame} frame */
  #add({ tick, events }) {
    this.#tickedAt = performance.now();
    const recent = this.recent.filter((mark) => tick - mark.tick < LIFE_TICKS);
    for (const { hit, heal, cast } of events) {
      const told = hit ?? heal ?? cast;
      if (!told) continue;
      const { source, unit, ability } = told;
      const kind = cast ? 'cast' : heal ? 'heal' : ability ? 'spell' : 'blow';
      recent.push({ kind, tick, source, unit, ability, amount: (hit ?? heal)?.amount ?? 0 });
    }
    this.recent = recent.slice(-MOST_KEPT);
  }
}
