/** @import { Finder } from './finder.js' */
/** @import { Names } from '../state/names.js' */
/** @import { PlayerList, PlayerState } from '../network/protocol.js' */
/** @import { Roster } from '../state/roster.js' */
import { button, find, make, onButton, setChildren, setText, swatch } from '../helpers/dom.js';
import { counted, number, percent } from '../helpers/format.js';

const MOST_HIDDEN = 100;
const listed = new Intl.ListFormat('en-GB');

/** @param {string} rules The set's name, and then the switches that differ from it. */
function describeRules(rules) {
  return rules.startsWith('retail')
    ? 'The game as Blizzard ships it, as far as others have measured it.'
    : 'The aura contract of OpenRealm, an open Warcraft III engine.';
}

/**
 * @param {PlayerState} state
 * @param {PlayerState[]} shown
 * @param {Names} names
 */
function playerRow({ player, allies, research, handicap }, shown, names) {
  const others = shown.filter((other) => allies.includes(other.player));
  const [mutual, oneWay] = [true, false].map((isReturned) =>
    listed.format(
      others.filter((other) => other.allies.includes(player) === isReturned).map((other) => names.player(other.player)),
    ),
  );
  const upgrades = research.map(({ upgrade, level }) => `${names.upgrades.get(upgrade)?.name ?? upgrade} ${level}`);
  const lines = [
    mutual && `Allied with ${mutual}`,
    oneWay && `An ally to ${oneWay}, but not in return`,
    others.length === 0 && 'No allies',
    handicap !== 1 && `Handicap: ${percent(handicap)} of max life`,
    upgrades.length > 0 && `Research: ${upgrades.join(', ')}`,
  ];
  const facts = lines.flatMap((line) => (line ? make('small', '', line) : []));
  return make('li', '', swatch(names.playerColour(player)), names.player(player), ...facts);
}

/**
 * The players that have units, research or a handicap. Maps also ally many slots that nobody uses.
 * @param {PlayerList} list
 * @param {Roster} roster
 */
function playerRows({ players }, { units, match: { names } }) {
  const owners = new Set([...units.values()].map(({ owner }) => owner));
  const shown = players.filter(
    ({ player, research, handicap }) => owners.has(player) || research.length > 0 || handicap !== 1,
  );
  const passive = names.slots - 1;
  return shown.map((state) =>
    state.player === passive && shown.every(({ player }) => player === passive || state.allies.includes(player))
      ? make('li', '', swatch(names.playerColour(passive)), names.player(passive), make('small', '', 'An ally to all'))
      : playerRow(state, shown, names),
  );
}

/**
 * @param {PlayerList} list
 * @param {boolean} hidesUnseen
 */
function describeScript({ script_ran, script_froze_clock, script_hid: { length } }, hidesUnseen) {
  if (!script_ran) return "No map's script has run in this match.";
  const whose = hidesUnseen ? ' of yours or your allies' : '';
  return [
    "The map's script set up the units, alliances, research and hour. It has ended, so no trigger fires.",
    script_froze_clock && 'It froze the clock.',
    length > 0 && `It hid ${counted(length, 'unit')}${whose}, still hidden:`,
  ]
    .filter(Boolean)
    .join(' ');
}

/**
 * The match's terms: its rules, what its map's script set up, and who is allied.
 * @param {Roster} roster
 * @param {Finder} finder
 */
export function setUpTerms(roster, finder) {
  const { match } = roster;
  const hidden = find('ul', 'script-hid');
  match.rulesChanged.listen(() => {
    Object.assign(find('span', 'rules'), { hidden: false, title: `This match plays by these rules: ${match.rules}` });
    setText(find('span', 'rules'), `Rules: ${match.rules}`);
    setChildren(find('p', 'rules-in-force'), [
      make('span', '', match.rules),
      make('small', '', describeRules(match.rules)),
    ]);
  });
  roster.changed.listen(() => {
    const { terms } = roster;
    if (!terms) return;
    setChildren(find('ul', 'players'), playerRows(terms, roster));
    setText(find('p', 'script'), describeScript(terms, Boolean(match.connection.welcome?.hides_unseen)));
    const rows = terms.script_hid
      .slice(0, MOST_HIDDEN)
      .map((unit) => make('li', '', button('plain', { unit }, roster.name(unit))));
    const rest = terms.script_hid.length - rows.length;
    if (rest > 0) rows.push(make('li', '', `and ${number(rest)} more. Search for “hidden” to list them all.`));
    setChildren(hidden, rows);
  });
  onButton(hidden, ({ unit }) => finder.choose(Number(unit)));
}
