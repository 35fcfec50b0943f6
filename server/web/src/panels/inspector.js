/** @import { Match } from '../state/match.js' */
/** @import { Names } from '../state/names.js' */
/** @import { Explanation, Regeneration, TimedBuff, UnitState } from '../network/protocol.js' */
import { find, make, setChildren, setText, swatch, tinted } from '../helpers/dom.js';
import { capitalised, number, percent, plain, signed } from '../helpers/format.js';
import { inPlainWords } from '../helpers/reasons.js';
import { familyColour } from '../state/names.js';
import { coalesced } from '../helpers/tasks.js';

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
  setText(
    find('p', 'unit-about'),
    [
      `#${state.unit}`,
      state.type,
      names.player(state.owner),
      names.types.get(state.type)?.hero && `level ${state.level}`,
      !state.alive && 'dead',
      state.hidden && 'hidden',
      ...new Set([state.invisible && 'invisible', state.invulnerable && 'invulnerable', ...state.statuses]),
      names.forms.has(state.type) && 'in another form',
      state.channel !== undefined && `channels ${state.channel ? names.ability(state.channel) : 'a spell'}`,
      state.attack && (state.attack.target ? `attacks #${state.attack.target}` : 'looks for a foe'),
      state.lifetime_left !== undefined && `lives for ${number(Math.ceil(state.lifetime_left))} s`,
      ...state.items.map((item) => names.item(item)),
      ...state.upgrades.map(({ upgrade, level }) => `${names.upgrades.get(upgrade)?.name} ${level}`),
    ]
      .filter(Boolean)
      .join(' · '),
  );
  showPool('life', state);
  showPool('mana', state);
  setChildren(
    find('dl', 'stats'),
    [
      ...state.weapons.flatMap(({ least, most, attack_type, range, cooldown }) => [
        [`Damage, ${attack_type}`, `${number(least)}–${number(most)}`],
        ['Range', number(range)],
        ['Cooldown', `${number(cooldown)} s`],
      ]),
      ['Armor', number(state.armor)],
      ['Move speed', number(state.move_speed)],
      ['Attack speed', percent(state.attack_speed)],
      ['Damage bonus', bonus(state.damage_bonus, state.damage_flat)],
      ['Lifesteal', bonus(state.lifesteal, 0)],
      ['Thorns', bonus(state.thorns, state.thorns_flat)],
    ].map(([name, value]) => make('div', '', make('dt', '', name), make('dd', '', value))),
  );
}

/** @param {TimedBuff} buff */
function amountsOf(buff) {
  /** @type {(fraction: number) => string} */
  const share = (fraction) => `${signed(fraction * 100)}%`;
  return [
    buff.life_regen && `${signed(buff.life_regen)} life a second`,
    buff.mana_regen && `${signed(buff.mana_regen)} mana a second`,
    buff.armor && `${signed(buff.armor)} armor`,
    buff.move_speed && `${share(buff.move_speed)} move speed`,
    buff.attack_speed && `${share(buff.attack_speed)} attack speed`,
    buff.damage_bonus && `${share(buff.damage_bonus)} damage`,
    buff.fragile && 'ends on damage',
  ]
    .filter(Boolean)
    .join(', ');
}

/**
 * The buff is that of a group's lead, but each of its stats may come from another aura.
 * @param {UnitState} state
 * @param {Explanation | null | undefined} explanation
 * @param {Names} names
 */
function showBuffs({ auras, timed }, explanation, names) {
  const held = auras.map((lead) => {
    const stacksByBuff = auras.filter(({ family }) => family === lead.family).length > 1;
    const givers = (explanation?.auras ?? []).filter(
      (aura) => aura.applies && aura.family === lead.family && (!stacksByBuff || names.rank(aura)?.buff === lead.buff),
    );
    const lines = givers.map(
      ({ ability, provider, reason }) =>
        `${capitalised(plain(reason).replace(/^applies: /, ''))} (${names.ability(ability)} of #${provider})`,
    );
    if (lines.length === 0)
      lines.push(
        `From ${lead.provider ? `#${lead.provider}` : 'a unit that you cannot see'}${explanation && lead.ability ? ', until the next refresh' : ''}`,
      );
    return make(
      'li',
      '',
      swatch(familyColour(lead.family)),
      names.buff(lead),
      ...lines.map((line) => make('small', '', line)),
    );
  });
  const running = timed.map((buff) =>
    make(
      'li',
      '',
      swatch(familyColour(buff.family)),
      names.buff(buff) + (buff.is_open_ended ? '' : `, ${buff.seconds_left.toFixed(1)} s left`),
      make('small', '', capitalised(amountsOf(buff))),
    ),
  );
  setChildren(find('ul', 'buffs'), [...held, ...running]);
}

/**
 * @param {Explanation | null | undefined} explanation
 * @param {Names} names
 */
function showIgnored(explanation, names) {
  const rows = (explanation?.ignored ?? []).map(({ ability, provider, provider_type, reason }) =>
    make(
      'li',
      '',
      `${names.ability(ability)}, of ${names.type(provider_type)} #${provider}`,
      make('small', '', capitalised(plain(reason))),
    ),
  );
  if (explanation?.ignored_left_out)
    rows.push(make('li', '', make('small', '', `And ${number(explanation.ignored_left_out)} more`)));
  find('div', 'ignored-part').hidden = rows.length === 0;
  setChildren(find('ul', 'ignored'), rows);
}

/**
 * @param {string} pool
 * @param {Regeneration | undefined} regeneration
 */
function regenerationRows(pool, regeneration) {
  if (!regeneration) return [];
  const { terms, seconds_until_full: full, seconds_until_empty: empty } = regeneration;
  const rows = terms.map(({ source, per_second, stopped_by }) =>
    make(
      'li',
      '',
      `${signed(per_second)} ${pool} a second`,
      make('small', '', plain(stopped_by ? `${source}, but not now: ${stopped_by}` : source)),
    ),
  );
  if (full || empty)
    rows.push(
      make('li', '', `${capitalised(pool)} is ${full ? 'full' : 'gone'} in ${number(Math.ceil(full || empty || 0))} s`),
    );
  return rows;
}

/**
 * @param {Explanation | null | undefined} explanation
 * @param {Names} names
 */
function showExplanation(explanation, names) {
  const {
    auras = [],
    auras_left_out = 0,
    notes = ['The server tells you this only of allied units.'],
    life,
    mana,
  } = explanation ?? {};
  const rows = auras.map(({ ability, provider, provider_type, family, applies, reason }) =>
    tinted(
      make(
        'li',
        applies ? 'applies' : '',
        `${names.ability(ability)}, of ${names.type(provider_type)} #${provider}`,
        make('small', '', capitalised(inPlainWords(reason))),
      ),
      familyColour(family),
    ),
  );
  if (auras_left_out > 0) rows.push(make('li', '', make('small', '', `And ${number(auras_left_out)} more`)));
  rows.push(...notes.map((note) => make('li', '', make('small', '', inPlainWords(note)))));
  setChildren(find('ul', 'reasons'), rows);
  setChildren(find('ul', 'regeneration'), [...regenerationRows('life', life), ...regenerationRows('mana', mana)]);
}

/**
 * The panel of the selected unit.
 * @param {Match} match
 */
export function setUpInspector(match) {
  const refresh = coalesced(async () => {
    const unit = match.selected;
    if (match.isCatchingUp) return;
    const [state, explanation, reach] = unit
      ? await Promise.all([
          match.inspect(unit),
          match.askAboutUnit({ explain: { unit } }, 'explanation'),
          match.askAboutUnit({ reach: { unit } }, 'reach'),
        ])
      : [];
    if (unit !== match.selected) return;
    match.inspected = state ?? null;
    match.reaches = reach?.auras ?? [];
    find('div', 'details').hidden = !state;
    find('div', 'no-selection').hidden = Boolean(state);
    setText(find('h2', 'no-unit'), unit ? `There is no unit #${unit} now` : 'Nothing selected');
    if (state) {
      showState(state, match.names);
      showBuffs(state, explanation, match.names);
      showExplanation(explanation, match.names);
      showIgnored(explanation, match.names);
    }
    match.inspectionChanged.emit();
  }, REST_MS);

  for (const signal of [match.selectionChanged, match.restarted]) signal.listen(refresh);
  match.selectionChanged.listen(() => (find('section', 'inspector').scrollTop = 0));
  for (const signal of [match.ticked, match.edited, match.previewed]) signal.listen(() => match.selected && refresh());
}
