/** @import { Finder } from './finder.js' */
/** @import { UnitSpawn } from '../network/protocol.js' */
/** @import { Roster } from '../state/roster.js' */
import { find, make, setChildren, setText, swatch } from '../helpers/dom.js';
import { number } from '../helpers/format.js';

// As in panels.css.
const ROW_PIXELS = 28;
const SPARE_ROWS = 50;
/** @type {Record<string, number | undefined>} */
const MOVES = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Enter: 0 };

/** The searchable list. The arrow keys of the search box move the selection, and Enter goes on to the map. */
export class UnitList {
  #list = find('ul', 'unit-list');
  /** @type {UnitSpawn[]} */
  #found = [];
  #shouldScroll = false;

  /**
   * @param {Roster} roster
   * @param {Finder} finder
   */
  constructor(roster, finder) {
    this.roster = roster;
    this.match = roster.match;
    this.finder = finder;
    roster.changed.listen(() => this.#filter());
    finder.queryChanged.listen(() => {
      this.#list.scrollTop = 0;
      this.#shouldScroll = true;
      this.#filter();
    });
    const showSelection = () => {
      this.#shouldScroll = true;
      this.#show();
    };
    this.match.selectionChanged.listen(showSelection);
    new ResizeObserver(showSelection).observe(this.#list);
    for (const element of [finder.search, this.#list])
      element.addEventListener('keydown', (event) => this.#onKey(/** @type {KeyboardEvent} */ (event)));
    this.#list.addEventListener('click', ({ target }) => {
      const row = target instanceof Element && target.closest('li');
      if (row) this.#choose(Number(row.dataset.unit));
    });
    this.#list.addEventListener('scroll', () => this.#show());
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const move = MOVES[event.key];
    if (move === undefined || this.#found.length === 0) return;
    event.preventDefault();
    // While an order waits for its target, a pick gives it. So only Enter picks, and only a unit that is meant.
    if (this.finder.editor.wantsUnit && (move !== 0 || this.#found.length > 1)) return;
    this.#choose(this.#found[Math.max(0, Math.min(this.#found.length - 1, this.#selectedRow() + move))].unit);
    if (event.key === 'Enter') find('canvas', 'map').focus();
  }

  #selectedRow() {
    return this.#found.findIndex(({ unit }) => unit === this.match.selected);
  }

  /**
   * If the unit was found by an aura, that one is shown.
   * @param {number} unit
   */
  #choose(unit) {
    const { query, matches } = this.finder;
    const sought = query
      ? this.roster.provides
          .get(unit)
          ?.find(({ ability }) => matches(`${this.match.names.ability(ability)} ${ability}`))
      : undefined;
    this.finder.choose(unit, sought?.ability);
  }

  /** @param {UnitSpawn} spawn */
  #wordsOf({ unit, type, owner }) {
    const { names } = this.match;
    const skills = names.types.get(type)?.skills.filter((skill) => names.auras.has(skill)) ?? [];
    const auras = [...skills, ...(this.roster.provides.get(unit) ?? []).map(({ ability }) => ability)];
    const hidden = this.roster.hidden.has(unit) ? 'hidden' : '';
    return `${names.type(type)} ${type} #${unit} ${names.player(owner)} ${hidden} ${auras.map((id) => `${names.ability(id)} ${id}`).join(' ')}`;
  }

  #filter() {
    const { units, isCut } = this.roster;
    const { query, matches } = this.finder;
    this.#found = [...units.values()].filter((spawn) => !query || matches(this.#wordsOf(spawn)));
    setText(
      find('small', 'unit-count'),
      `${query ? `${number(this.#found.length)} of ` : ''}${isCut ? 'the first ' : ''}${number(units.size)}`,
    );
    this.#show();
  }

  /** Only the rows near the visible ones exist. */
  #show() {
    const list = this.#list;
    const selectedRow = this.#shouldScroll ? this.#selectedRow() : -1;
    let top = Math.min(list.scrollTop, this.#found.length * ROW_PIXELS);
    if (selectedRow >= 0)
      top = Math.min(selectedRow * ROW_PIXELS, Math.max(top, (selectedRow + 1) * ROW_PIXELS - list.clientHeight));
    // In steps, so that a row does not change under the pointer at every scroll.
    const first = Math.max(0, SPARE_ROWS * (Math.floor(top / ROW_PIXELS / SPARE_ROWS) - 1));
    const shown = this.#found.slice(first, first + 3 * SPARE_ROWS + Math.ceil(list.clientHeight / ROW_PIXELS));
    list.style.setProperty('--above', `${first * ROW_PIXELS}px`);
    list.style.setProperty('--below', `${(this.#found.length - first - shown.length) * ROW_PIXELS}px`);
    this.finder.search.removeAttribute('aria-activedescendant');
    setChildren(
      list,
      shown.map((spawn) => this.#row(spawn)),
    );
    if (selectedRow < 0) return;
    list.scrollTop = top;
    this.#shouldScroll = false;
  }

  /** @param {UnitSpawn} spawn */
  #row({ unit, type, owner, dead }) {
    const { names, selected } = this.match;
    const row = make(
      'li',
      dead ? 'dead' : '',
      swatch(names.playerColour(owner)),
      make('span', 'name', names.type(type)),
      make('small', '', `${this.roster.hidden.has(unit) ? 'hidden ' : ''}#${unit}`),
    );
    Object.assign(row, { id: `unit-${unit}`, title: `${names.type(type)} (${type}), ${names.player(owner)}` });
    row.dataset.unit = String(unit);
    row.setAttribute('role', 'option');
    row.setAttribute('aria-selected', String(unit === selected));
    if (unit === selected) this.finder.search.setAttribute('aria-activedescendant', row.id);
    return row;
  }
}
