/** @import { Finder } from './finder.js' */
/** @import { Measure } from '../state/ledger.js' */
/** @import { Roster } from '../state/roster.js' */
import { button, find, make, onButton, setChildren, setText, swatch, tinted } from '../helpers/dom.js';
import { number } from '../helpers/format.js';
import { Ledger } from '../state/ledger.js';
import { coalesced } from '../helpers/tasks.js';

const MOST_ROWS = 50;
const REST_MS = 500;
const NOBODY = '#93a0b0';
/** @type {Record<string, string | undefined>} What names no ability, by its kind. */
const CAUSES = { attack: 'Weapons', strike: 'Strikes', direct: 'Direct damage', lifesteal: 'Lifesteal' };

/** @typedef {{unit: number, cause: string, owner: number | undefined, type: string | undefined, amount: number}} Row */

/**
 * One row for each unit, or for each ability of each player. The greatest comes first.
 * @param {Ledger} ledger
 * @param {Roster} roster
 * @param {Measure} measure
 * @param {boolean} byAbility
 */
function ranked({ accounts }, roster, measure, byAbility) {
  /** @type {Map<string | number, Row>} */
  const rows = new Map();
  for (const [unit, account] of accounts) {
    const { type, owner } = (account.who ??= roster.units.get(unit)) ?? {};
    for (const [cause, amount] of account.sums[measure]) {
      const key = byAbility ? `${owner} ${cause}` : unit;
      const row = rows.get(key) ?? { unit, cause, owner, type, amount: 0 };
      row.amount += amount;
      rows.set(key, row);
    }
  }
  return [...rows.values()].sort((left, right) => right.amount - left.amount);
}

/**
 * Ranks units and abilities by damage, healing and damage prevented.
 * @param {Roster} roster
 * @param {Finder} finder
 */
export function setUpMeter(roster, finder) {
  const { match } = roster;
  const ledger = new Ledger(match);
  const [panel, list] = [find('section', 'meter'), find('ol', 'meter-list')];
  const [measure, by] = [find('select', 'measure'), find('select', 'meter-by')];

  /** @param {Row} row */
  const labelOf = ({ unit, cause, owner, type }) => {
    const { names } = match;
    if (by.value === 'unit') {
      if (!unit) return make('span', 'name', 'Commands, or units unseen');
      return button('plain name', { unit }, `${type ? names.type(type) : 'Unit'} #${unit}`);
    }
    const name = names.abilities.has(cause) ? names.ability(cause) : (CAUSES[cause] ?? `Other ${cause}`.trim());
    return make('span', 'name', name, make('small', '', owner === undefined ? '' : ` ${names.player(owner)}`));
  };

  const show = () => {
    if (panel.clientHeight === 0 || match.isCatchingUp) return;
    const rows = ranked(ledger, roster, /** @type {Measure} */ (measure.value), by.value === 'ability');
    const total = rows.reduce((sum, { amount }) => sum + amount, 0);
    const items = rows.slice(0, MOST_ROWS).map((row) => {
      const colour = row.owner === undefined ? NOBODY : match.names.playerColour(row.owner);
      const figures = [
        make('b', '', number(Math.round(row.amount))),
        make('small', 'share', `${Math.round((100 * row.amount) / total)}%`),
      ];
      const item = tinted(make('li', '', swatch(colour), labelOf(row), ...figures), colour);
      item.style.setProperty('--full', `${Math.round((100 * row.amount) / rows[0].amount)}%`);
      return item;
    });
    if (rows.length > MOST_ROWS)
      items.push(make('li', '', make('small', '', `And ${number(rows.length - MOST_ROWS)} more`)));
    setChildren(list, items);
    const since = `since tick ${number(ledger.since ?? match.world.tick)}`;
    setText(find('small', 'meter-state'), `In and near the view, ${since}${ledger.hasGap ? ', with gaps' : ''}`);
  };

  const showSoon = coalesced(async () => show(), REST_MS);
  for (const signal of [match.ticked, roster.changed]) signal.listen(showSoon);
  new ResizeObserver(showSoon).observe(panel);
  panel.addEventListener('change', show);
  find('button', 'meter-reset').addEventListener('click', () => {
    ledger.reset();
    show();
  });
  // The ranks may change between a press and its click, so the unit is the one that was pressed.
  let pressedUnit = '';
  list.addEventListener('pointerdown', ({ target }) => {
    pressedUnit = (target instanceof HTMLElement && target.dataset.unit) || '';
  });
  list.addEventListener('keydown', () => (pressedUnit = ''));
  onButton(list, ({ unit }) => finder.choose(Number(pressedUnit || unit)));
}
