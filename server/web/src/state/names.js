/** @import { Ability, AbilityRank, Catalog, Named, UnitType } from '../network/protocol.js' */
import { plain } from '../helpers/format.js';

const PLAYER_COLOURS = [
  '#f4605c',
  '#5b8dff',
  '#3fdcc0',
  '#a673e8',
  '#f5e25a',
  '#fb9d45',
  '#62d354',
  '#f080c0',
  '#a9adb2',
  '#9bd0f7',
  '#35a07c',
  '#b07c4a',
  '#c2453f',
  '#5560e0',
  '#4ce6ff',
  '#d05cff',
  '#ebcd87',
  '#f8a48b',
  '#bfff80',
  '#dcb9eb',
  '#77808c',
  '#ebf0ff',
  '#3d9c4a',
  '#c08a50',
];
const NEUTRALS = [
  { name: 'Neutral Hostile', colour: '#c08577' },
  { name: 'Neutral Victim', colour: '#9aa58f' },
  { name: 'Neutral Extra', colour: '#8f9aa5' },
  { name: 'Neutral Passive', colour: '#cfc8b4' },
];
/** @type {Record<string, string | undefined>} */
const FAMILY_COLOURS = {
  Aoar: '#62e39a',
  Aarm: '#5cb4ff',
  AHad: '#f5d06f',
  AHab: '#a79bff',
  AOae: '#ff9d5c',
  AUau: '#d97be8',
  Aabr: '#b4d455',
  AEar: '#6fe3e0',
  AEah: '#8fc46a',
  AUav: '#ff6f86',
  AOac: '#ff8266',
  Aasl: '#93a9c9',
};
// The catalog names a form only in words.
const FORM = /^a change between .*?\(.{4}\) and .*?\((.{4})\)/;
const SPARE_COLOURS = ['#f2a7c8', '#d8c79a', '#8fd0c0', '#c3b0f0'];

/** @param {string} family */
export function familyColour(family) {
  return FAMILY_COLOURS[family] ?? SPARE_COLOURS[family.charCodeAt(family.length - 1) % SPARE_COLOURS.length];
}

/**
 * @template {Named} T
 * @param {T[]} entries
 * @returns {Map<string, T>}
 */
const byId = (entries) =>
  new Map(entries.map((entry) => [entry.id, { ...entry, name: plain(entry.name) || entry.id }]));

/** The match's catalog, for look-up. */
export class Names {
  /** @param {Catalog} catalog */
  constructor(
    catalog = {
      players: 12,
      day_hours: 24,
      dawn: 6,
      dusk: 18,
      unit_types: [],
      abilities: [],
      buffs: [],
      families: [],
      items: [],
      upgrades: [],
      usable_items: [],
    },
  ) {
    this.catalog = catalog;
    this.slots = catalog.players + NEUTRALS.length;
    /** @type {Map<string, UnitType>} */
    this.types = byId(catalog.unit_types);
    /** @type {Map<string, Ability>} */
    this.abilities = byId(catalog.abilities);
    this.auras = new Map([...this.abilities].filter(([, { ranks }]) => ranks.length > 0));
    this.buffs = byId(catalog.buffs.filter(({ name }) => plain(name)));
    this.items = byId(catalog.items);
    this.upgrades = byId(catalog.upgrades);
    this.itemSpells = new Map(catalog.usable_items.map(({ item, ability }) => [item, this.abilities.get(ability)]));
    this.families = byId(catalog.families);
    this.auraCodes = new Set([...this.auras.values()].map(({ code }) => code));
    /** The types that have a spell of their own. */
    this.casters = new Set(
      catalog.unit_types
        .filter(({ skills, abilities }) => [...skills, ...abilities].some((id) => this.abilities.get(id)?.castable))
        .map(({ id }) => id),
    );
    /** The types that a spell turns its caster into. */
    this.forms = new Set(
      catalog.abilities.flatMap(({ active_ranks }) => active_ranks.flatMap(({ does }) => FORM.exec(does)?.[1] ?? [])),
    );
    this.largestArea = [...this.auras.values()]
      .flatMap(({ ranks }) => ranks)
      .reduce((most, { area }) => Math.max(most, area), 0);
  }

  /** @param {string} id */
  type(id) {
    return this.types.get(id)?.name ?? id;
  }

  /** @param {string} id */
  ability(id) {
    const { name = id, code = '' } = this.abilities.get(id) ?? {};
    // The abilities of items often have no name.
    return name === id && this.families.has(code) ? `${this.family(code)} ${id}` : name;
  }

  /** @param {string} id */
  item(id) {
    return this.items.get(id)?.name ?? id;
  }

  /** @param {string} id Of an ability. */
  colour(id) {
    return familyColour(this.abilities.get(id)?.code ?? id);
  }

  /** @param {string} id */
  family(id) {
    return this.families.get(id)?.name ?? id;
  }

  /** @param {{buff: string, family: string, ability?: string}} held */
  buff({ buff, family, ability }) {
    return this.buffs.get(buff)?.name ?? (ability ? this.ability(ability) : this.family(family));
  }

  /** @param {AbilityRank} held */
  rank({ ability, rank }) {
    return this.auras.get(ability)?.ranks[rank - 1];
  }

  /** @param {number} owner */
  player(owner) {
    return NEUTRALS[owner - this.catalog.players]?.name ?? `Player ${owner}`;
  }

  /** @param {number} owner */
  playerColour(owner) {
    return owner < this.catalog.players
      ? PLAYER_COLOURS[owner]
      : (NEUTRALS[owner - this.catalog.players] ?? NEUTRALS[0]).colour;
  }
}
