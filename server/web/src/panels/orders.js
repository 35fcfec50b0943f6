/** @import { Editor } from '../network/editor.js' */
/** @import { Match } from '../state/match.js' */
/** @import { Names } from '../state/names.js' */
/** @import { Ability, UnitState } from '../network/protocol.js' */
import { button, find, make, onButton, onClick, pressed, setChildren, setText } from '../helpers/dom.js';
import { capitalised, number, plain } from '../helpers/format.js';

/**
 * The rank of each ability that a unit has, with those in its spellbooks.
 * @param {UnitState} state
 * @param {Names} names
 */
function ranksOf({ abilities }, names) {
  const ranks = new Map(abilities.map(({ ability, rank }) => [ability, rank]));
  for (const id of ranks.keys()) {
    for (const held of names.abilities.get(id)?.holds ?? []) ranks.set(held, ranks.get(held) ?? 1);
  }
  return ranks;
}

/**
 * Why the selected unit takes no orders from this page; empty if it does.
 * @param {Match} match
 */
function refusalOf({ connection, inspected, names, takesOrders }) {
  const { welcome } = connection;
  if (!welcome) return 'There is no connection.';
  if (!takesOrders) return 'This match takes no orders from you.';
  if (!inspected) return connection.isAdmin ? 'Select a unit.' : `Select a unit of ${names.player(welcome.player)}.`;
  if (!connection.isAdmin && inspected.owner !== welcome.player)
    return `This unit belongs to ${names.player(inspected.owner)}, and you are ${names.player(welcome.player)}.`;
  return inspected.alive ? '' : 'The dead take no orders.';
}

/** What a player can do with its own unit, and an admin with any: move, attack, stop, learn, cast and use items. */
export class Orders {
  #list = find('ul', 'actions');
  // A row stays for as long as its unit is selected, so that no button moves under the pointer.
  #rows = { unit: 0, keys: /** @type {Set<string>} */ (new Set()) };

  /** @param {Editor} editor */
  constructor(editor) {
    const { match } = editor;
    this.editor = editor;
    this.match = match;
    for (const signal of [
      match.inspectionChanged,
      match.selectionChanged,
      match.statusChanged,
      match.connection.lost,
      editor.changed,
    ])
      signal.listen(() => this.#show());
    onClick(find('button', 'move'), () => {
      const unit = match.selected;
      editor.setAim({
        key: 'move',
        wants: 'point',
        words: 'where to move, on the map',
        act: (at) => editor.command({ move: { unit, ...at } }),
      });
    });
    onClick(find('button', 'attack'), () => {
      const unit = match.selected;
      editor.setAim({
        key: 'attack',
        wants: 'either',
        words: 'a unit to attack, or a place to fight towards',
        act: (at, target) => editor.command({ attack: { unit, ...(target ? { target } : at) } }),
      });
    });
    find('button', 'stop').addEventListener('click', () => editor.command({ stop: { unit: match.selected } }));
    onButton(this.#list, ({ action = '', id = '' }) => this.#act(action, id));
  }

  /**
   * @param {string} action The command.
   * @param {string} id Of its ability or item.
   */
  #act(action, id) {
    const { editor } = this;
    const { inspected, names } = this.match;
    if (!inspected) return;
    const { unit } = inspected;
    if (action === 'learn') return void editor.command({ learn: { unit, ability: id } });
    if (action === 'toggle')
      return void editor.command({ toggle: { unit, ability: id, on: !inspected.switched_on.includes(id) } });
    const isItem = action === 'use_item';
    const spell = isItem ? names.itemSpells.get(id) : names.abilities.get(id);
    const { aim, mask } = spell?.active_ranks[isItem ? 0 : (ranksOf(inspected, names).get(id) ?? 1) - 1] ?? {};
    /** @param {object} at */
    const cast = (at) => editor.command({ [action]: { unit, [isItem ? 'item' : 'ability']: id, ...at } });
    const [key, name] = [`${action} ${id}`, isItem ? names.item(id) : names.ability(id)];
    if (aim === 'point') editor.setAim({ key, wants: 'point', words: `the place for ${name}, on the map`, act: cast });
    else if (aim === 'target')
      editor.setAim({
        key,
        wants: 'target',
        takesTrees: mask?.includes('tree'),
        words: `the target of ${name}, on the map or in the list`,
        act: (_, target) => cast({ target }),
      });
    else cast({});
  }

  #show() {
    const { match, editor } = this;
    const { inspected, names } = match;
    const refusal = refusalOf(match);
    find('button', 'move').disabled = find('button', 'stop').disabled = refusal !== '';
    find('button', 'attack').disabled = refusal !== '' || !inspected?.weapons.length;
    for (const key of ['move', 'attack']) pressed(find('button', key), editor.aim?.key === key);
    if (refusal || !inspected) {
      setText(find('p', 'no-orders'), refusal);
      return setChildren(this.#list, []);
    }
    if (this.#rows.unit !== inspected.unit) this.#rows = { unit: inspected.unit, keys: new Set() };
    const { keys } = this.#rows;
    const skills = names.types.get(inspected.type)?.skills ?? [];
    const ranks = ranksOf(inspected, names);
    const usable = [...ranks.keys()].filter(
      (id) => names.abilities.get(id)?.castable || names.abilities.get(id)?.switchable,
    );
    for (const id of [...skills, ...usable]) keys.add(`a${id}`);
    for (const id of inspected.items) if (names.itemSpells.has(id)) keys.add(`i${id}`);
    setText(find('p', 'no-orders'), keys.size === 0 ? 'It has no skill, and no spell or item that is simulated.' : '');
    setChildren(
      this.#list,
      [...keys].map((key) => {
        const [id, ability] = [key.slice(1), names.abilities.get(key.slice(1))];
        return key.startsWith('a') && ability
          ? this.#abilityRow(inspected, ability, ranks.get(id) ?? 0, skills.includes(id))
          : this.#itemRow(inspected, id);
      }),
    );
  }

  /**
   * @param {string} action
   * @param {string} id
   * @param {string} label
   * @param {string} name
   * @param {boolean} isEnabled
   */
  #button(action, id, label, name, isEnabled) {
    const element = Object.assign(button('', { action, id }, label), {
      disabled: !isEnabled,
      ariaLabel: `${label} ${name}`,
    });
    if (action !== 'learn') return pressed(element, this.editor.aim?.key === `${action} ${id}`);
    element.dataset.counts = '';
    return element;
  }

  /**
   * @param {UnitState} state
   * @param {Ability} ability
   * @param {number} rank 0 if the unit lacks it.
   * @param {boolean} isSkill
   */
  #abilityRow(state, { id, levels, simulated, castable, switchable, active_ranks }, rank, isSkill) {
    const name = this.match.names.ability(id);
    const active = active_ranks[Math.max(rank, 1) - 1];
    const wait = state.cooldowns.find(({ ability }) => ability === id)?.seconds_left;
    const facts = [
      (isSkill || levels > 1) && `rank ${rank} of ${levels}`,
      !simulated && 'not simulated',
      active?.cost && `${number(active.cost)} mana`,
      wait && `ready in ${Math.ceil(wait)} s`,
    ];
    const label = make(
      'span',
      'name',
      make('span', '', name),
      make('small', '', capitalised(facts.filter(Boolean).join(', '))),
    );
    label.title = capitalised(plain(active?.does ?? name));
    const row = make('li', '', label);
    if (isSkill) row.append(this.#button('learn', id, 'Learn', name, rank < levels));
    if (switchable)
      row.append(
        pressed(this.#button('toggle', id, castable ? 'Auto' : 'On', name, rank > 0), state.switched_on.includes(id)),
      );
    if (castable) row.append(this.#button('cast', id, 'Cast', name, rank > 0));
    return row;
  }

  /**
   * @param {UnitState} state
   * @param {string} id
   */
  #itemRow({ items, charges }, id) {
    const name = this.match.names.item(id);
    const left = charges.find(({ item }) => item === id)?.left;
    const about = !items.includes(id) ? 'Gone' : left === undefined ? 'Item' : `Item, ${number(left)} left`;
    return make(
      'li',
      '',
      make('span', 'name', make('span', '', name), make('small', '', about)),
      this.#button('use_item', id, 'Use', name, items.includes(id)),
    );
  }
}
