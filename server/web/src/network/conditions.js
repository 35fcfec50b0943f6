/** @import { Camera } from '../map/camera.js' */
/** @import { Match } from '../state/match.js' */
/** @import { Frame, UnitState } from './protocol.js' */
/** @import { Unit } from '../state/world.js' */
import { Signal } from '../helpers/signal.js';
import { coalesced } from '../helpers/tasks.js';

// Together, a quarter of the requests that a player's token may make by default.
const MOST_ASKED_AT_ONCE = 12;
const REST_MS = 250;

/**
 * Which units in view are stunned, held and so on, and which channel a spell. Frames do not say, so it inspects the
 * units that give it cause: those that cast, those that an ability acts on, and those that it has found so before.
 */
export class Conditions {
  /** @type {Map<number, Pick<UnitState, 'statuses' | 'channel'>>} */
  known = new Map();
  changed = new Signal();
  /** @type {Set<number>} In the order of asking. */
  #due = new Set();
  #ask = coalesced(() => this.#inspectDue(), REST_MS);
  /** Counts the histories, so that an answer about an earlier one is dropped. */
  #history = 0;

  /**
   * @param {Match} match
   * @param {Camera} camera
   * @param {() => boolean} areDrawn In a crowd they are not, and nothing is asked.
   */
  constructor(match, camera, areDrawn) {
    this.match = match;
    this.camera = camera;
    this.areDrawn = areDrawn;
    match.frameComing.listen((frame) => this.#note(frame));
    match.jumped.listen(() => {
      this.known.clear();
      this.#history++;
    });
    match.snapshotTaken.listen(() => {
      for (const unit of match.world.units.values()) if (this.#mayHaveOne(unit)) this.#due.add(unit.id);
    });
    match.inspectionChanged.listen(() => match.inspected && this.#take(match.inspected.unit, match.inspected));
    for (const signal of [match.ticked, match.snapshotTaken, camera.moved]) signal.listen(this.#ask);
  }

  /** @param {Unit} unit */
  #mayHaveOne({ id, type, families }) {
    const { names } = this.match;
    return this.known.has(id) || names.casters.has(type) || families.some((family) => !names.auraCodes.has(family));
  }

  /** @param {Frame} frame */
  #note({ events }) {
    const { names } = this.match;
    for (const { cast, hit, heal, buff_add, buff_remove, unit_spawn, unit_remove, unit_death } of events) {
      const [act, buff, gone] = [cast ?? hit ?? heal, buff_add ?? buff_remove, unit_remove ?? unit_death];
      if (act?.ability) this.#due.add(act.source).add(act.unit);
      else if (buff && !names.auraCodes.has(buff.family)) this.#due.add(buff.unit);
      else if (unit_spawn?.entered && names.casters.has(unit_spawn.type)) this.#due.add(unit_spawn.unit);
      else if (gone) this.known.delete(gone.unit);
      if (unit_remove) this.#due.delete(unit_remove.unit);
    }
    for (const id of this.known.keys()) this.#due.add(id);
  }

  async #inspectDue() {
    const { match } = this;
    if (match.isCatchingUp || !this.areDrawn()) return;
    const { min_x, min_y, max_x, max_y } = this.camera.view;
    const asked = [];
    for (const id of this.#due) {
      const unit = match.world.units.get(id);
      if (!unit) this.#due.delete(id);
      else if (unit.x >= min_x && unit.x <= max_x && unit.y >= min_y && unit.y <= max_y) asked.push(id);
      if (asked.length === MOST_ASKED_AT_ONCE) break;
    }
    if (asked.length === 0) return;
    for (const id of asked) this.#due.delete(id);
    const history = this.#history;
    const states = await Promise.all(asked.map((id) => match.inspect(id)));
    if (history === this.#history && !match.isCatchingUp) asked.forEach((id, index) => this.#take(id, states[index]));
    this.#ask();
  }

  /**
   * @param {number} id
   * @param {UnitState | null} state
   */
  #take(id, state) {
    if (state?.alive && (state.statuses.length > 0 || state.channel !== undefined))
      this.known.set(id, { statuses: state.statuses, channel: state.channel });
    else if (!this.known.delete(id)) return;
    this.changed.emit();
  }
}
