/** @import { AbilityRank, BlightSpan, Clock, Frame, Observation, Point, Provider, Snapshot, Tracks, UnitSpawn, WorldEvent } from '../network/protocol.js' */
/** @import { Track } from './tracks.js' */
import { FLAG_DEAD, FLAG_HIDDEN, FLAG_INVISIBLE } from '../network/protocol.js';
import { placeAfter, TrackUnpacker } from './tracks.js';

/** @typedef {{id: string, family: string, source: boolean, born: number, ended: number}} Effect */

export const FADE_MS = 250;
// Well above any unit's speed, in game units a second: a longer stride was a jump.
const JUMP_SPEED = 1500;

export class Unit {
  life = 0;
  maxLife = 0;
  mana = 0;
  maxMana = 0;
  flags = 0;
  /** @type {AbilityRank[]} */
  provides = [];
  /** @type {Effect[]} With those that are fading out. */
  effects = [];
  /** @type {string[]} The family of each of its buffs. */
  families = [];
  movedAt = 0;
  // Where it was last drawn, in pixels.
  screenX = 0;
  screenY = 0;
  radius = 0;

  /** @param {UnitSpawn} spawn */
  constructor({ unit, type, owner, x, y, dead = false }) {
    this.id = unit;
    this.type = type;
    this.owner = owner;
    this.dead = dead;
    this.x = this.fromX = x;
    this.y = this.fromY = y;
  }

  /** @param {Point} point */
  jumpTo({ x, y }) {
    this.x = this.fromX = x;
    this.y = this.fromY = y;
  }
}

/** The subscribed part of the match, kept up from snapshots and frames. */
export class World {
  /** @type {Map<number, Unit>} */
  units = new Map();
  /** @type {Map<number, Point>} */
  scenery = new Map();
  /** @type {BlightSpan[]} */
  blight = [];
  /** @type {Clock | null} */
  clock = null;
  /** The next to be played. */
  tick = 0;
  /** The time between tracks, on the wall and in the game. */
  stride = { wallMs: 100, gameMs: 100 };
  changedAt = 0;
  groundVersion = 0;
  #unpacker = new TrackUnpacker();
  /** @type {Map<number, {track: Track, tick: number}>} The units that walk: what was last told of each, and when. */
  #walkers = new Map();

  /**
   * How far a unit has come from its last told place to its newest, from 0 to 1.
   * @param {Unit} unit
   * @param {number} now
   */
  progress(unit, now) {
    return Math.max(0, Math.min(1, (now - unit.movedAt) / this.stride.wallMs));
  }

  /** @param {Snapshot[]} pieces */
  replace(pieces) {
    this.units = new Map();
    this.scenery = new Map();
    this.#unpacker = new TrackUnpacker();
    this.#walkers.clear();
    this.groundVersion++;
    this.changedAt = performance.now();
    for (const piece of pieces) {
      this.tick = piece.tick;
      for (const unit_spawn of piece.units) this.#apply({ unit_spawn }, 0);
      for (const buff_add of piece.buffs) this.#apply({ buff_add }, 0);
      for (const effect_spawn of piece.effects) this.#apply({ effect_spawn }, 0);
      if (piece.tracks) this.#track(piece.tracks, 0);
    }
  }

  /** @param {Frame} frame */
  advance({ tick, events, tracks }) {
    this.tick = tick + 1;
    this.changedAt = performance.now();
    for (const event of events) this.#apply(event, this.changedAt);
    if (tracks) this.#track(tracks, this.changedAt);
  }

  /** @param {Frame} change The units that left and entered the subscription as it moved. */
  changeView({ events, tracks }) {
    this.changedAt = performance.now();
    for (const event of events) this.#apply(event, 0);
    if (tracks) this.#track(tracks, 0);
  }

  /**
   * Shows the units as they are now, ahead of the frame that will tell of the commands so far.
   * @param {{units: UnitSpawn[], providers: Provider[]}} list
   * @param {Observation} seen
   * @returns {boolean} Whether any came, went, moved or died.
   */
  preview(list, seen) {
    const listed = new Map(list.units.map((spawn) => [spawn.unit, spawn]));
    const provides = new Map(list.providers.map(({ unit, auras }) => [unit, auras]));
    const gone = [...this.units.keys()].filter((id) => !listed.has(id));
    for (const id of gone) this.forget(id);
    for (const unit_spawn of list.units) if (unit_spawn.scenery) this.#apply({ unit_spawn }, 0);
    let differs = gone.length > 0;
    seen.unit.forEach((id, row) => {
      const spawn = listed.get(id);
      if (!spawn) return;
      const known = this.units.get(id);
      const unit = known?.type === spawn.type ? known : new Unit(spawn);
      const [at, dead] = [{ x: seen.x[row], y: seen.y[row] }, (seen.flags[row] & FLAG_DEAD) !== 0];
      const hasMoved = Math.hypot(at.x - unit.x, at.y - unit.y) > 0.01;
      differs ||= unit !== known || hasMoved || dead !== unit.dead;
      if (hasMoved) unit.jumpTo(at);
      this.units.set(
        id,
        Object.assign(unit, {
          dead,
          owner: seen.owner[row],
          flags: seen.flags[row] & (FLAG_HIDDEN | FLAG_INVISIBLE),
          provides: provides.get(id) ?? [],
          life: seen.life[row],
          maxLife: seen.max_life[row],
          mana: seen.mana[row],
          maxMana: seen.max_mana[row],
        }),
      );
    });
    this.changedAt = performance.now();
    return differs;
  }

  /** @param {number} id */
  forget(id) {
    if (this.scenery.delete(id)) this.groundVersion++;
    this.units.delete(id);
    this.changedAt = performance.now();
  }

  /** @param {BlightSpan[]} spans */
  setBlight(spans) {
    if (JSON.stringify(spans) === JSON.stringify(this.blight)) return;
    this.blight = spans;
    this.groundVersion++;
  }

  /**
   * @param {WorldEvent} event
   * @param {number} now
   */
  #apply(event, now) {
    const {
      unit_spawn: spawn,
      effect_spawn: begun,
      effect_destroy: ended,
      buff_add: gained,
      buff_remove: lost,
    } = event;
    if (spawn?.scenery) {
      this.scenery.set(spawn.unit, spawn);
      this.groundVersion++;
    } else if (spawn) this.units.set(spawn.unit, new Unit(spawn));
    else if (event.unit_remove) {
      this.forget(event.unit_remove.unit);
      this.#unpacker.forget(event.unit_remove.unit);
      this.#walkers.delete(event.unit_remove.unit);
    }

    const unit = this.units.get(
      (begun ?? ended ?? gained ?? lost ?? event.unit_death ?? event.unit_revive ?? event.unit_change)?.unit ?? 0,
    );
    if (!unit) return;
    if (begun) {
      unit.effects = unit.effects.filter((effect) => now - effect.ended < FADE_MS);
      unit.effects.push({
        id: begun.effect,
        family: begun.family,
        source: begun.role === 'ROLE_SOURCE',
        born: now,
        ended: Infinity,
      });
    } else if (ended) {
      const effect = unit.effects.find(({ id }) => id === ended.effect);
      if (effect) effect.ended = now;
    } else if (gained) unit.families.push(gained.family);
    else if (lost) {
      const index = unit.families.indexOf(lost.family);
      if (index >= 0) unit.families.splice(index, 1);
    } else if (event.unit_change) {
      unit.owner = event.unit_change.owner;
      unit.type = event.unit_change.type ?? unit.type;
    } else unit.dead = Boolean(event.unit_death);
  }

  /**
   * Sends a unit on from where it is drawn to its newest place.
   * @param {Unit} unit
   * @param {Point} place
   * @param {number} now
   */
  #glide(unit, { x, y }, now) {
    const longestStride = (JUMP_SPEED * this.stride.gameMs) / 1000;
    if (Math.hypot(x - unit.x, y - unit.y) > longestStride) unit.jumpTo({ x, y });
    const progress = this.progress(unit, now);
    unit.fromX += (unit.x - unit.fromX) * progress;
    unit.fromY += (unit.y - unit.fromY) * progress;
    unit.x = x;
    unit.y = y;
    unit.movedAt = now;
  }

  /**
   * @param {Tracks} tracks
   * @param {number} now
   */
  #track(tracks, now) {
    this.clock = tracks.clock;
    for (const [id, track] of tracks.packed ? this.#unpacker.unpack(tracks.packed) : []) {
      if (track.speed === 0) this.#walkers.delete(id);
      else this.#walkers.set(id, { track, tick: this.tick });
      const unit = this.units.get(id);
      if (!unit) continue;
      const { life, maxLife, mana, maxMana, flags } = track;
      Object.assign(unit, { life, maxLife, mana, maxMana, flags });
      if (track.speed === 0) this.#glide(unit, track, now);
    }
    for (const [id, { track, tick }] of this.#walkers) {
      const [unit, place] = [this.units.get(id), placeAfter(track, this.tick - tick)];
      if (unit && (place.x !== unit.x || place.y !== unit.y)) this.#glide(unit, place, now);
    }
    for (const provider of tracks.providers) {
      const unit = this.units.get(provider.unit);
      if (unit) unit.provides = provider.auras;
    }
  }
}
