/** @import { Connection } from '../network/connection.js' */
/** @import { Match } from './match.js' */
/** @import { AbilityRank, PlayerList, Provider, Region, UnitSpawn } from '../network/protocol.js' */
import { FLAG_HIDDEN } from '../network/protocol.js';
import { setNotice } from '../controls/notices.js';
import { Signal } from '../helpers/signal.js';
import { coalesced, poll } from '../helpers/tasks.js';

const MOST_LISTED = 100_000;
const MOST_REFRESHED_AT_ONCE = 2000;

/**
 * The match's units, in view or not.
 * @param {Connection} connection
 * @param {{scenery?: boolean, providers?: boolean, region?: Region}} filter
 */
export async function listUnits(connection, filter) {
  /** @type {{units: UnitSpawn[], providers: Provider[], more: boolean}} */
  let all = { units: [], providers: [], more: true };
  while (all.more && all.units.length < MOST_LISTED) {
    const page = await connection.ask(
      { query: { list_units: { ...filter, after: all.units.at(-1)?.unit ?? 0 } } },
      'unit_list',
    );
    all = { units: all.units.concat(page.units), providers: all.providers.concat(page.providers), more: page.more };
  }
  return all;
}

/** All units of the match, their auras and their players, for the lists. Frames tell only of what is in view, so it asks. */
export class Roster {
  /** @type {Map<number, UnitSpawn>} By ascending id. */
  units = new Map();
  /** @type {Map<number, AbilityRank[]>} */
  provides = new Map();
  /** @type {Set<number>} In a large match, only those that the map's script hid and those near the view. */
  hidden = new Set();
  /** @type {PlayerList | null} */
  terms = null;
  /** Whether the match has more than are listed. */
  isCut = false;
  changed = new Signal();

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
    const refresh = coalesced(() => this.#refresh(), 300);
    match.restarted.listen(refresh);
    for (const signal of [match.edited, match.jumped])
      signal.listen(() => this.units.size < MOST_REFRESHED_AT_ONCE && refresh());
    // A longer list is asked for less often.
    poll(refresh, () => 1500 + this.units.size / 2);
  }

  /** @param {number} unit */
  name(unit) {
    const { type } = this.match.world.units.get(unit) ?? this.units.get(unit) ?? {};
    return `${type ? this.match.names.type(type) : 'Unit'} #${unit}`;
  }

  async #refresh() {
    const { connection, status, world } = this.match;
    const { units, providers, more } = await listUnits(connection, { providers: true });
    const [terms, seen] = await Promise.all([
      connection.ask({ query: { players: {} } }, 'player_list'),
      units.length <= MOST_REFRESHED_AT_ONCE ? connection.ask({ query: { observe: {} } }, 'observation') : null,
    ]);
    this.terms = terms;
    this.hidden = new Set(
      seen?.unit.filter((_, row) => seen.flags[row] & FLAG_HIDDEN) ?? [
        ...terms.script_hid,
        ...[...world.units.values()].filter(({ flags }) => flags & FLAG_HIDDEN).map(({ id }) => id),
      ],
    );
    this.units = new Map(units.map((unit) => [unit.unit, unit]));
    this.provides = new Map(providers.map(({ unit, auras }) => [unit, auras]));
    this.isCut = more;
    const isUnplayed = status?.replay && world.tick === status.first_tick;
    const why = isUnplayed
      ? 'Nothing is played yet.'
      : "The match has no units. A protected map has only those that its script places, which needs the game's scripts.";
    setNotice('empty', units.length === 0 && (isUnplayed || world.scenery.size > 0 ? why : 'The match has no units.'));
    this.changed.emit();
  }
}
