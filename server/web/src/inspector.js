/** @import { Match } from './match.js' */
/** @import { Names } from './names.js' */
/** @import { Explanation, Regeneration, UnitState } from './protocol.js' */
import { find, make, setChildren, setText, swatch, tinted } from './dom.js';
import { capitalised, number, percent, plain, signed } from './format.js';
import { familyColour } from './names.js';
import { Plot } from './plot.js';
import { coalesced } from './tasks.js';

const REST_MS = 150;

/**
 * @param {'life' | 'mana'} pool
 * @param {UnitState} state
 */
function showPool(pool, state) {
  const element = find('div', pool);
  const [, amount, rate] = element.children;
  const most = state[`max_${pool}`];
  element.hidden = most <= 0;
  element.style.setProperty('--full', `${(100 * state[pool]) / most}%`);
  setText(amount, `${number(Math.floor(state[pool]))} / ${number(Math.floor(most))}`);
  setText(rate, `${signed(state[`${pool}_regen`])} a second`);
}

/**
 * @param {number} share
 * @param {number} flat
 */
const bonus = (share, flat) => [share && percent(share), flat && signed(flat)].filter(Boolean).join(' ') || '–';

/**
 * @param {UnitState} state
 * @param {Names} names
 */
function showState(state, names) {
  tinted(find('span', 'unit-swatch'), names.playerColour(state.owner));
  setText(find('span', 'unit-name'), names.type(state.type));
  setText(find('p', 'unit-about'), [
    `#${state.unit}`, state.type, names.player(state.owner), names.types.get(state.type)?.hero && `level ${state.level}`,
    !state.alive && 'dead', state.hidden && 'hidden', state.invisible && 'invisible', state.invulnerable && 'invulnerable',
  ].filter(Boolean).join(' · '));
  showPool('life', state);
  showPool('mana', state);
  setChildren(find('dl', 'stats'), [
    ['Armor', number(state.armor)],
    ['Move speed', number(state.move_speed)],
    ['Attack speed', percent(state.attack_speed)],
    ['Damage bonus', bonus(state.damage_bonus, state.damage_flat)],
    ['Lifesteal', bonus(state.lifesteal, 0)],
    ['Thorns', bonus(state.thorns, state.thorns_flat)],
  ].map(([name, value]) => make('div', '', make('dt', '', name), make('dd', '', value))));
  setChildren(find('ul', 'buffs'), state.auras.map((aura) =>
    make('li', '', swatch(familyColour(aura.family)), names.buff(aura), make('small', '', `${names.rank(aura)?.gives ?? ''}, from #${aura.provider}`))));
}

/**
 * @param {string} pool
 * @param {Regeneration | undefined} regeneration
 */
function regenerationRows(pool, regeneration) {
  if (!regeneration) return [];
  const { terms, seconds_until_full: full, seconds_until_empty: empty } = regeneration;
  const rows = terms.map(({ source, per_second, stopped_by }) =>
    make('li', '', `${signed(per_second)} ${pool} a second`, make('small', '', plain(stopped_by ? `${source}, but not now: ${stopped_by}` : source))));
  if (full || empty) rows.push(make('li', '', `${capitalised(pool)} is ${full ? 'full' : 'gone'} in ${number(Math.ceil(full || empty || 0))} s`));
  return rows;
}

/**
 * @param {Explanation} explanation
 * @param {Names} names
 */
function showExplanation({ auras, auras_left_out, notes, life, mana }, names) {
  const rows = auras.map(({ ability, provider, provider_type, family, applies, reason }) => tinted(
    make('li', applies ? 'applies' : '', `${names.aura(ability)}, of ${names.type(provider_type)} #${provider}`, make('small', '', capitalised(plain(reason)))),
    familyColour(family),
  ));
  if (auras_left_out > 0) rows.push(make('li', '', make('small', '', `And ${number(auras_left_out)} more`)));
  rows.push(...notes.map((note) => make('li', '', make('small', '', plain(note)))));
  setChildren(find('ul', 'reasons'), rows);
  setChildren(find('ul', 'regeneration'), [...regenerationRows('life', life), ...regenerationRows('mana', mana)]);
}

/**
 * The panel of the selected unit.
 * @param {Match} match
 */
export function setUpInspector(match) {
  const plot = new Plot(find('canvas', 'plot'));

  const refresh = coalesced(async () => {
    const unit = match.selected;
    const [state, explanation] = unit ? await Promise.all([match.inspect(unit), match.askAboutUnit({ explain: { unit } }, 'explanation')]) : [];
    if (unit !== match.selected) return;
    match.inspected = state ?? null;
    find('div', 'details').hidden = !state;
    find('div', 'no-selection').hidden = Boolean(state);
    if (state && explanation) {
      showState(state, match.names);
      showExplanation(explanation, match.names);
      plot.add({ seconds: (match.world.tick * match.frametimeMs) / 1000, life: state.life / state.max_life, mana: state.mana / state.max_mana });
      plot.draw();
    }
    match.inspectionChanged.emit();
  }, REST_MS);

  for (const signal of [match.selectionChanged, match.restarted]) {
    signal.listen(() => {
      plot.clear();
      refresh();
    });
  }
  for (const signal of [match.ticked, match.edited]) signal.listen(() => match.selected && refresh());
}
