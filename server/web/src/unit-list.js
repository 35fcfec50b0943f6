/** @import { Camera } from './camera.js' */
/** @import { Connection } from './connection.js' */
/** @import { Match } from './match.js' */
/** @import { UnitSpawn } from './protocol.js' */
import { find, make, setChildren, setText, swatch } from './dom.js';
import { matcher, number } from './format.js';
import { coalesced, poll, report } from './tasks.js';

const MOST_LISTED = 100_000;
const ROWS_AT_A_TIME = 100;
/** @type {Record<string, number | undefined>} */
const MOVES = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

/**
 * The match's units, in view or not.
 * @param {Connection} connection
 * @param {{scenery: boolean}} filter
 */
export async function listUnits(connection, filter) {
  /** @type {UnitSpawn[]} */
  let units = [];
  let more = true;
  while (more && units.length < MOST_LISTED) {
    const page = await connection.ask({ query: { list_units: { ...filter, after: units.at(-1)?.unit ?? 0 } } }, 'unit_list');
    units = units.concat(page.units);
    more = page.more;
  }
  return { units, more };
}

/** The searchable list. The focus stays in the search box, whose arrow keys move the selection. */
export class UnitList {
  #search = find('input', 'search');
  #list = find('ul', 'unit-list');
  /** @type {{units: UnitSpawn[], more: boolean}} */
  #all = { units: [], more: false };
  /** @type {UnitSpawn[]} */
  #found = [];
  #rows = ROWS_AT_A_TIME;

  /**
   * @param {Match} match
   * @param {Camera} camera
   */
  constructor(match, camera) {
    this.match = match;
    this.camera = camera;
    const refresh = coalesced(async () => {
      this.#all = await listUnits(match.connection, { scenery: false });
      this.#filter();
    }, 300);
    match.restarted.listen(refresh);
    match.edited.listen(() => this.#all.units.length < 2000 && refresh());
    // Frames tell only of what is in view. A longer list is asked for less often.
    poll(refresh, () => 1500 + this.#all.units.length / 2);
    match.selectionChanged.listen(() => {
      this.#show();
      this.#list.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: 'nearest' });
    });

    this.#search.addEventListener('input', () => {
      this.#rows = ROWS_AT_A_TIME;
      this.#list.scrollTop = 0;
      this.#filter();
    });
    for (const element of [this.#search, this.#list]) element.addEventListener('keydown', (event) => this.#onKey(/** @type {KeyboardEvent} */ (event)));
    this.#list.addEventListener('click', ({ target }) => {
      const row = target instanceof Element && target.closest('li');
      if (row) this.#choose(Number(row.dataset.unit));
    });
    this.#list.addEventListener('scroll', () => {
      if (this.#list.scrollHeight - this.#list.scrollTop > 2 * this.#list.clientHeight || this.#rows >= this.#found.length) return;
      this.#rows += ROWS_AT_A_TIME;
      this.#show();
    });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const move = event.key === 'Enter' ? 0 : MOVES[event.key];
    if (move === undefined || this.#found.length === 0) return;
    event.preventDefault();
    const current = this.#found.findIndex(({ unit }) => unit === this.match.selected);
    const next = Math.max(0, Math.min(this.#found.length - 1, current + move));
    if (next < this.#rows + ROWS_AT_A_TIME) this.#rows = Math.max(this.#rows, next + 1);
    this.#choose(this.#found[next].unit);
  }

  /** @param {number} unit */
  #choose(unit) {
    this.match.select(unit);
    this.match.inspect(unit).then((state) => state && this.camera.reveal(state), report);
  }

  #filter() {
    const { names } = this.match;
    const { units, more } = this.#all;
    const query = this.#search.value.trim();
    const matches = matcher(query);
    this.#found = query ? units.filter(({ unit, type, owner }) => matches(`${names.type(type)} ${type} #${unit} ${names.player(owner)}`)) : units;
    setText(find('small', 'unit-count'), `${query ? `${number(this.#found.length)} of ` : ''}${more ? 'the first ' : ''}${number(units.length)}`);
    this.#show();
  }

  #show() {
    const { names, selected } = this.match;
    this.#search.removeAttribute('aria-activedescendant');
    setChildren(this.#list, this.#found.slice(0, this.#rows).map(({ unit, type, owner, dead }) => {
      const row = make('li', dead ? 'dead' : '', swatch(names.playerColour(owner)), make('span', 'name', names.type(type)), make('small', '', `#${unit}`));
      Object.assign(row, { id: `unit-${unit}`, title: names.player(owner) });
      row.dataset.unit = String(unit);
      row.setAttribute('role', 'option');
      row.setAttribute('aria-selected', String(unit === selected));
      if (unit === selected) this.#search.setAttribute('aria-activedescendant', row.id);
      return row;
    }));
  }
}
