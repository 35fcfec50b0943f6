/** @import { Finder } from './finder.js' */
/** @import { Roster } from '../state/roster.js' */
import { button, find, make, onButton, pressed, setChildren, setText, swatch } from '../helpers/dom.js';
import { counted, number } from '../helpers/format.js';

const MOST_PROVIDERS = 50;
const MOST_UNUSED = 30;

/** @typedef {{ability: string, providers: {unit: number, rank: number}[], learners: number[]}} Entry */

/** The match's auras by their own names. One opens to show its providers. */
export class AuraList {
  #list = find('ul', 'aura-list');
  #open = '';
  /** @type {Entry[]} */
  #found = [];

  /**
   * @param {Roster} roster
   * @param {Finder} finder
   */
  constructor(roster, finder) {
    this.roster = roster;
    this.match = roster.match;
    this.finder = finder;
    for (const signal of [roster.changed, finder.queryChanged]) signal.listen(() => this.#filter());
    this.match.selectionChanged.listen(() => this.#show());
    onButton(this.#list, ({ ability = '', unit }) => {
      if (!unit) return this.#toggle(ability);
      finder.choose(Number(unit), ability);
      finder.auraChosen.emit();
    });
  }

  /** @param {string} ability */
  #toggle(ability) {
    this.#open = this.#open === ability ? '' : ability;
    const entry = this.#found.find((each) => each.ability === this.#open);
    const first = entry?.providers.at(0)?.unit ?? entry?.learners.at(0);
    if (first) this.finder.choose(first, ability);
    if (entry?.providers.length === 1) this.finder.auraChosen.emit();
    this.#show();
  }

  #entries() {
    const { names } = this.match;
    /** @type {Map<string, Entry>} */
    const entries = new Map();
    /** @param {string} ability */
    const entryOf = (ability) => {
      const entry = entries.get(ability) ?? { ability, providers: [], learners: [] };
      entries.set(ability, entry);
      return entry;
    };
    for (const { unit, type } of this.roster.units.values()) {
      const provided = this.roster.provides.get(unit) ?? [];
      for (const { ability, rank } of provided) entryOf(ability).providers.push({ unit, rank });
      for (const skill of names.types.get(type)?.skills ?? []) {
        if (names.auras.has(skill) && !provided.some(({ ability }) => ability === skill))
          entryOf(skill).learners.push(unit);
      }
    }
    return entries;
  }

  #filter() {
    const { names } = this.match;
    const { query } = this.finder;
    const entries = this.#entries();
    /** @param {string} id */
    const fits = (id) => this.finder.matches(`${names.ability(id)} ${id}`);
    /** @type {(left: Entry, right: Entry) => number} */
    const inOrder = (left, right) =>
      Math.sign(right.providers.length) - Math.sign(left.providers.length) ||
      names.ability(left.ability).localeCompare(names.ability(right.ability));
    const inMatch = [...entries.values()].filter(({ ability }) => fits(ability)).sort(inOrder);
    // A search also finds the auras of the data that no unit has, so that it can say so.
    const unused = query
      ? [...names.auras.keys()].filter((id) => !entries.has(id) && fits(id)).slice(0, MOST_UNUSED)
      : [];
    this.#found = [...inMatch, ...unused.map((ability) => ({ ability, providers: [], learners: [] }))];
    setText(find('small', 'aura-count'), `${query ? `${number(inMatch.length)} of ` : ''}${number(entries.size)}`);
    this.#show();
  }

  #show() {
    const { names } = this.match;
    setChildren(
      this.#list,
      this.#found.map((entry) => {
        const { ability, providers, learners } = entry;
        const count =
          providers.length > 0 ? `×${number(providers.length)}` : learners.length > 0 ? 'unlearned' : 'unused';
        const head = button(
          'plain',
          { ability },
          swatch(names.colour(ability)),
          make('span', 'name', names.ability(ability)),
          make('small', '', `${ability} ${count}`),
        );
        head.title = names.ability(ability);
        head.setAttribute('aria-expanded', String(ability === this.#open));
        return make('li', '', head, ...(ability === this.#open ? [make('ul', '', ...this.#providerRows(entry))] : []));
      }),
    );
  }

  /** @param {Entry} entry */
  #providerRows({ ability, providers, learners }) {
    const { names, selected } = this.match;
    const hasRanks = (names.auras.get(ability)?.levels ?? 1) > 1;
    const all = [
      ...providers.map(({ unit, rank }) => ({ unit, note: hasRanks ? `rank ${rank}` : '' })),
      ...learners.map((unit) => ({ unit, note: 'unlearned' })),
    ];
    const rows = all
      .slice(0, MOST_PROVIDERS)
      .map(({ unit, note }) =>
        make(
          'li',
          '',
          pressed(
            button('plain', { ability, unit }, make('span', 'name', this.roster.name(unit)), make('small', '', note)),
            unit === selected,
          ),
        ),
      );
    /** @param {string} text */
    const say = (text) => rows.push(make('li', '', make('small', '', text)));
    if (all.length === 0) say(`No unit of the match has it. It would give ${names.rank({ ability, rank: 1 })?.gives}.`);
    if (all.length > MOST_PROVIDERS)
      say(`And ${counted(all.length - MOST_PROVIDERS, 'more unit')}. Search for ${ability} to list them all.`);
    return rows;
  }
}
