/** @import { PackedTracks } from '../network/protocol.js' */

/** The values of a track, in the order of the bits of PackedTracks.changed. */
const FIELDS = /** @type {const} */ ([
  'x',
  'y',
  'life',
  'mana',
  'maxLife',
  'maxMana',
  'flags',
  'goalX',
  'goalY',
  'speed',
]);
const NEW_UNIT = 1 << FIELDS.length;
const TICKS_PER_SECOND = 10;

/** @typedef {Record<(typeof FIELDS)[number], number>} Track What the server last told of a unit, in game units. */

/**
 * Reads packed tracks; PackedTracks in proto/aurasim/v1/protocol.proto describes them. They hold only differences,
 * so this keeps each unit's values, and the steps by which those last changed.
 */
export class TrackUnpacker {
  /** @type {Map<number, {values: number[], steps: number[]}>} In thousandths, as the server counts. */
  #known = new Map();

  /**
   * @param {PackedTracks} packed
   * @returns {Generator<[number, Track]>} Each unit that is listed. Read it to the end.
   */
  *unpack({ unit_step, changed, numbers }) {
    let [id, next] = [0, 0];
    for (const [row, bits] of changed.entries()) {
      id += unit_step[row];
      const isNew = (bits & NEW_UNIT) !== 0;
      const state = (!isNew && this.#known.get(id)) || { values: FIELDS.map(() => 0), steps: FIELDS.map(() => 0) };
      this.#known.set(id, state);
      const track = /** @type {Track} */ ({});
      FIELDS.forEach((name, field) => {
        if (bits & (1 << field)) (isNew ? state.values : state.steps)[field] += Number(numbers[next++]);
        state.values[field] += state.steps[field];
        track[name] = name === 'flags' ? state.values[field] : state.values[field] / 1000;
      });
      yield [id, track];
    }
  }

  /** @param {number} id A unit that the server has removed from the subscription. */
  forget(id) {
    this.#known.delete(id);
  }
}

/**
 * Where a unit is some ticks after its track. The server says nothing of a unit that walks on as it was told.
 * @param {Track} track
 * @param {number} ticks
 */
export function placeAfter({ x, y, goalX, goalY, speed }, ticks) {
  const covered = (speed * ticks) / TICKS_PER_SECOND;
  if (covered <= 0) return { x, y };
  const share = Math.min(1, covered / Math.hypot(goalX - x, goalY - y));
  return { x: x + (goalX - x) * share, y: y + (goalY - y) * share };
}
