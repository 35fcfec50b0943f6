/** @import { Finder } from './finder.js' */
/** @import { AuraReach } from '../network/protocol.js' */
/** @import { Roster } from '../state/roster.js' */
import { button, find, make, onButton, pressed, setChildren, tinted } from '../helpers/dom.js';
import { capitalised, counted, number } from '../helpers/format.js';
import { inPlainWords } from '../helpers/reasons.js';

const MOST_NAMED = 8;

/**
 * @param {Roster} roster
 * @param {string} mark
 * @param {string} words
 * @param {number[]} units
 * @param {number} count Of which `units` may be only the first.
 */
function groupOf(roster, mark, words, units, count) {
  const named = units.slice(0, MOST_NAMED).map((unit) => button('plain', { unit }, roster.name(unit)));
  const rest = count > named.length ? [make('span', '', `and ${number(count - named.length)} more`)] : [];
  return [make('p', '', make('span', `mark ${mark}`), words), make('div', 'units', ...named, ...rest)];
}

/**
 * @param {Roster} roster
 * @param {AuraReach} reach
 */
function recipientsOf(roster, { units, count, beaten, passed_over }) {
  const lost = new Set(beaten);
  const won = count - lost.size;
  return [
    ...groupOf(
      roster,
      'reached',
      `${lost.size > 0 ? 'Applies to' : 'Reaches'} ${won > 0 ? counted(won, 'unit') : 'no unit'}`,
      units.filter((unit) => !lost.has(unit)),
      won,
    ),
    ...(lost.size > 0
      ? groupOf(
          roster,
          'beaten',
          `Reaches ${counted(lost.size, 'unit')} on which another aura of its kind wins`,
          beaten,
          lost.size,
        )
      : []),
    // That a fountain does not heal itself is no news.
    ...passed_over
      .filter((group) => group.count > 1 || group.units[0] !== roster.match.selected)
      .flatMap((group) =>
        groupOf(
          roster,
          'passed',
          `Passes over ${number(group.count)}: ${inPlainWords(group.reason)}`,
          group.units,
          group.count,
        ),
      ),
  ];
}

/**
 * What the selected unit's own auras give, and whom the chosen one reaches and passes over.
 * @param {Roster} roster
 * @param {Finder} finder
 */
export function setUpReachPanel(roster, finder) {
  const { match } = roster;
  const list = find('ul', 'gives');

  const show = () =>
    setChildren(
      list,
      match.reaches.map((reach) => {
        const { names } = match;
        const { ability, rank, area } = reach;
        const isMarked = reach === match.markedReach;
        const title = `${names.ability(ability)}${(names.auras.get(ability)?.levels ?? 1) > 1 ? `, rank ${rank}` : ''}`;
        return tinted(
          make(
            'li',
            '',
            pressed(
              button(
                'plain',
                { ability },
                title,
                make(
                  'small',
                  '',
                  `${ability} · Area ${number(area)}${isMarked ? '' : ` · reaches ${number(reach.count)}`}`,
                ),
              ),
              isMarked,
            ),
            make('div', '', capitalised(`gives ${names.rank(reach)?.gives}`)),
            ...(isMarked ? recipientsOf(roster, reach) : []),
          ),
          names.colour(ability),
        );
      }),
    );

  for (const signal of [match.inspectionChanged, match.selectionChanged]) signal.listen(show);
  onButton(list, ({ ability, unit }) => (unit ? finder.choose(Number(unit)) : match.select(match.selected, ability)));
}
