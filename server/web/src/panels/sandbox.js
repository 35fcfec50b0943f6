/** @import { Camera } from '../map/camera.js' */
/** @import { Editor } from '../network/editor.js' */
/** @import { Match } from '../state/match.js' */
/** @import { Named, Point, UnitState } from '../network/protocol.js' */
import { find, onClick, onSubmit, pressed, setChildren, setText } from '../helpers/dom.js';
import { downloadScenario } from '../controls/download.js';
import { number } from '../helpers/format.js';
import { labelOf, lookUp } from '../helpers/lookup.js';
import { toast } from '../controls/notices.js';
import { reportAction } from '../helpers/tasks.js';

const GOLDEN_ANGLE = 2.39996;
const SPAWN_GAP_PIXELS = 30;
const MOST_SPOTS = 200;
const MOST_CHOICES = 5;
const HIGHEST_LEVEL = 100_000;

/**
 * The entry that was typed. Of several with one name it takes the likeliest. It does not guess
 * between different names.
 * @template {Named & {simulated?: boolean}} T
 * @param {Map<string, T>} entries
 * @param {string} input
 * @returns {(T & {guess: string}) | undefined} `guess` says that there were others, if there were.
 */
function typedIn(entries, input) {
  const text = find('input', input).value.trim();
  const named = lookUp(entries, text).flatMap(({ id }) => entries.get(id) ?? []);
  const found = named.filter(({ simulated }) => simulated !== false);
  const [first] = found;
  if (named.length === 0) return void toast(`Nothing is called “${text}”.`);
  if (!first) return void toast(`${labelOf(named[0])} is not simulated, so giving it would do nothing.`);
  const choices = [...new Set(found.map(({ name }) => name))];
  if (choices.length > 1) {
    const rest = choices.length > MOST_CHOICES ? `, and ${number(choices.length - MOST_CHOICES)} more` : '';
    return void toast(`Which one? “${text}” fits ${choices.slice(0, MOST_CHOICES).join(', ')}${rest}.`);
  }
  if (found.length === 1) return { ...first, guess: '' };
  const guess = `Took ${labelOf(first)}, one of ${found.length}. The suggestions have the others.`;
  toast(guess);
  return { ...first, guess };
}

/**
 * The whole number that was typed, if it is within the range.
 * @param {string} input
 * @param {string} what
 * @param {number} least
 * @param {number} most
 */
function wholeIn(input, what, least, most) {
  const value = find('input', input).valueAsNumber;
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  toast(
    least === most ? `${what} can only be ${least}.` : `${what} is a whole number from ${least} to ${number(most)}.`,
  );
  return undefined;
}

/** @param {Match} match */
const simulatedAbilities = ({ names }) => new Map([...names.abilities].filter(([, { simulated }]) => simulated));

/** @param {Match} match */
function offerChoices(match) {
  const { names } = match;
  const lists = {
    'unit-types': names.types,
    'aura-types': simulatedAbilities(match),
    'item-types': names.items,
    'upgrade-types': names.upgrades,
  };
  for (const [id, entries] of Object.entries(lists)) {
    setChildren(
      find('datalist', id),
      [...entries.values()]
        .map(labelOf)
        .sort()
        .map((label) => new Option('', label)),
    );
  }
  setChildren(
    find('select', 'spawn-owner'),
    Array.from({ length: names.slots }, (_, owner) => new Option(names.player(owner), String(owner))),
  );
}

/** @param {Editor} editor */
function showControls({ match: { inspected, names }, aim, placedFrom }) {
  find('fieldset', 'edits').disabled = !inspected;
  setText(find('button', 'hide'), inspected?.hidden ? 'Show' : 'Hide');
  setText(find('button', 'kill'), inspected?.alive === false ? 'Revive' : 'Kill');
  pressed(find('button', 'place'), aim?.key === 'place');
  find('button', 'put-back').disabled = !placedFrom;
  find('input', 'level').disabled = find('button', 'set-level').disabled = !names.types.get(inspected?.type ?? '')
    ?.hero;

  const belonging = find('select', 'belonging');
  const chosen = belonging.value;
  const abilities = inspected?.abilities.filter(({ ability }) => names.abilities.get(ability)?.simulated) ?? [];
  setChildren(belonging, [
    new Option('It has…', ''),
    ...abilities.map(({ ability }) => new Option(names.ability(ability), `ability ${ability}`)),
    ...[...new Set(inspected?.items)].map((item) => new Option(names.item(item), `item ${item}`)),
  ]);
  belonging.value = [...belonging.options].some(({ value }) => value === chosen) ? chosen : '';
  find('button', 'take').disabled = !belonging.value;
}

/**
 * The first spot on a spiral round the middle of the view that is clear of all units.
 * @param {Camera} camera
 * @param {Point[]} taken
 */
function freeSpot(camera, taken) {
  const gap = SPAWN_GAP_PIXELS / camera.scale;
  const spots = Array.from({ length: MOST_SPOTS }, (_, turn) => {
    const reach = gap * Math.sqrt(turn);
    return {
      x: Math.round(camera.x + reach * Math.cos(turn * GOLDEN_ANGLE)),
      y: Math.round(camera.y + reach * Math.sin(turn * GOLDEN_ANGLE)),
    };
  });
  /** @param {number} least */
  const clearBy = (least) =>
    spots.find((spot) => taken.every(({ x, y }) => Math.hypot(x - spot.x, y - spot.y) >= least));
  return clearBy(gap) ?? clearBy(gap / 8) ?? spots[0];
}

/**
 * @param {Editor} editor
 * @param {Camera} camera
 */
function setUpSpawning(editor, camera) {
  const { match } = editor;
  /** @type {Point[]} Frames may not have told of these yet. */
  let recent = [];
  onSubmit(find('form', 'spawn-form'), async () => {
    const type = typedIn(match.names.types, 'spawn-type')?.id;
    if (!type) return;
    const spot = freeSpot(camera, [...recent, ...match.world.units.values()]);
    recent = [...recent.slice(-9), spot];
    const ok = await editor.command({ spawn: { type, owner: Number(find('select', 'spawn-owner').value), ...spot } });
    if (ok) match.select(ok.unit);
  });
}

/**
 * The admin's panel. Its rows never move, whatever is selected.
 * @param {Editor} editor
 * @param {Camera} camera
 */
export function setUpSandbox(editor, camera) {
  const { match } = editor;
  match.restarted.listen(() => offerChoices(match));
  for (const signal of [match.statusChanged, match.inspectionChanged, editor.changed])
    signal.listen(() => showControls(editor));
  setUpSpawning(editor, camera);

  /** @param {(state: UnitState) => object} commandFor */
  const edit = (commandFor) =>
    match.inspect(match.selected).then((state) => state && editor.command(commandFor(state)), reportAction);
  /** @type {Record<string, () => unknown>} */
  const clicks = {
    wound: () => edit(({ unit, life }) => ({ set: { unit, life: Math.ceil(life / 2) } })),
    hide: () => edit(({ unit, hidden }) => ({ set: { unit, hidden: !hidden } })),
    kill: () => edit(({ unit, alive }) => (alive ? { set: { unit, life: 0 } } : { revive: { unit } })),
    remove: () => edit(({ unit }) => ({ remove: { unit } })),
    place: () =>
      editor.setAim({
        key: 'place',
        wants: 'point',
        words: 'where to put it, on the map',
        act: (at) => editor.place(match.selected, at),
      }),
    'put-back': () => editor.putBack(),
    download: () => downloadScenario(match).catch(reportAction),
    take: () => {
      const [, kind, id] = /^(\w+) (.*)$/s.exec(find('select', 'belonging').value) ?? [];
      edit(({ unit }) => ({ [`remove_${kind}`]: { unit, [kind]: id } }));
    },
  };
  for (const [id, action] of Object.entries(clicks)) onClick(find('button', id), action);
  find('select', 'belonging').addEventListener('change', () => showControls(editor));

  onSubmit(find('form', 'aura-form'), () => {
    const ability = typedIn(match.names.abilities, 'aura');
    const rank = ability && wholeIn('aura-rank', `The rank of ${ability.name}`, 1, ability.levels);
    if (rank) edit(({ unit }) => ({ add_ability: { unit, ability: ability.id, rank } }));
  });
  onSubmit(find('form', 'item-form'), () => {
    const item = typedIn(match.names.items, 'item')?.id;
    if (item) edit(({ unit }) => ({ add_item: { unit, item } }));
  });
  onSubmit(find('form', 'research-form'), async () => {
    const upgrade = typedIn(match.names.upgrades, 'upgrade');
    const level = upgrade && wholeIn('upgrade-level', `The level of ${upgrade.name}`, 0, upgrade.max_level);
    if (!upgrade || level === undefined) return;
    // It may not act on the selected unit, and then nothing else would show that it was done.
    if (await edit(({ owner }) => ({ research: { player: owner, upgrade: upgrade.id, level } })))
      toast(`${labelOf(upgrade)} is now at level ${level} for its owner. ${upgrade.guess}`);
  });
  onSubmit(find('form', 'level-form'), () => {
    const level = wholeIn('level', "A hero's level", 1, HIGHEST_LEVEL);
    if (level) edit(({ unit }) => ({ set: { unit, level } }));
  });
}
