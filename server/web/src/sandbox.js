/** @import { Camera } from './camera.js' */
/** @import { Editor } from './editor.js' */
/** @import { Match } from './match.js' */
/** @import { Named, UnitState } from './protocol.js' */
import { LOST, RequestError } from './connection.js';
import { find, make, onSubmit, setChildren, setText, toast } from './dom.js';
import { labelOf, lookUp } from './lookup.js';
import { report } from './tasks.js';

const GOLDEN_ANGLE = 2.39996;

/**
 * The id of the entry that was typed.
 * @param {Map<string, Named>} entries
 * @param {HTMLInputElement} input
 */
function typedIn(entries, input) {
  const text = input.value.trim();
  const found = lookUp(entries, text);
  if (found.length === 0) toast(`Nothing is called “${text}”.`);
  if (found.length > 1) toast(`Took ${labelOf(found[0])}, one of ${found.length}. The suggestions have the others.`);
  return found.at(0)?.id;
}

/**
 * An edit must not vanish without a word, even while the connection is lost.
 * @param {unknown} error
 */
function reportEdit(error) {
  if (error instanceof RequestError && error.code === LOST) toast('The connection is lost, so that may not have been done.');
  else report(error);
}

/** @param {Match} match */
async function downloadScenario({ connection, status, world }) {
  const { lines, complete } = await connection.ask({ transcript: {} }, 'transcript');
  const warning = complete ? [] : ['# Not complete: the match outgrew its transcript, or did not start at tick 0.'];
  // A scenario ends with its last line, and what the edits led to came after them.
  const end = { tick: world.tick, clock: {} };
  const text = [...warning, ...[...lines, end].map((line) => JSON.stringify(line))].map((line) => `${line}\n`).join('');
  const href = URL.createObjectURL(new Blob([text], { type: 'application/jsonl' }));
  Object.assign(make('a', ''), { href, download: `${status?.match ?? 'scenario'}.jsonl` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Match} match */
function offerChoices({ names }) {
  /** @param {Map<string, Named>} entries */
  const suggestions = (entries) => [...entries.values()].map(labelOf).sort().map((label) => new Option('', label));
  setChildren(find('datalist', 'unit-types'), suggestions(names.types));
  setChildren(find('datalist', 'aura-types'), suggestions(names.auras));
  setChildren(find('select', 'spawn-owner'), Array.from({ length: names.slots }, (_, owner) => new Option(names.player(owner), String(owner))));
}

/** @param {Match} match */
function showControls({ isEditable, inspected, names, connection }) {
  if (connection.welcome) find('section', 'sandbox').hidden = find('button', 'sandbox-tab').hidden = !isEditable;
  find('fieldset', 'edits').disabled = !inspected;
  setText(find('button', 'hide'), inspected?.hidden ? 'Show' : 'Hide');
  setText(find('button', 'kill'), inspected?.alive === false ? 'Revive' : 'Kill');
  const own = inspected?.abilities.filter(({ ability }) => names.auras.has(ability)) ?? [];
  setChildren(find('div', 'own-auras'), own.map(({ ability }) => Object.assign(make('button', '', `Take ${names.aura(ability)}`), { value: ability })));
}

/**
 * The admin's panel.
 * @param {Match} match
 * @param {Camera} camera
 * @param {Editor} editor
 */
export function setUpSandbox(match, camera, editor) {
  match.restarted.listen(() => offerChoices(match));
  for (const signal of [match.statusChanged, match.inspectionChanged]) signal.listen(() => showControls(match));

  /** @param {(state: UnitState) => object} commandFor */
  const edit = async (commandFor) => {
    try {
      const state = await match.inspect(match.selected);
      if (state) await editor.command(commandFor(state), state.unit);
    } catch (error) {
      reportEdit(error);
    }
  };
  find('button', 'wound').addEventListener('click', () => edit(({ unit, life }) => ({ set: { unit, life: Math.ceil(life / 2) } })));
  find('button', 'hide').addEventListener('click', () => edit(({ unit, hidden }) => ({ set: { unit, hidden: !hidden } })));
  find('button', 'kill').addEventListener('click', () => edit(({ unit, alive }) => (alive ? { set: { unit, life: 0 } } : { revive: { unit } })));
  find('button', 'remove').addEventListener('click', () => edit(({ unit }) => ({ remove: { unit } })));
  find('button', 'download').addEventListener('click', () => downloadScenario(match).catch(report));
  find('div', 'own-auras').addEventListener('click', ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    edit(({ unit }) => ({ remove_ability: { unit, ability: target.value } }));
    // The button is about to go, and the focus with it.
    find('button', 'give').focus();
  });

  onSubmit(find('form', 'aura-form'), () => {
    const ability = typedIn(match.names.auras, find('input', 'aura'));
    if (ability) edit(({ unit }) => ({ add_ability: { unit, ability, rank: find('input', 'aura-rank').valueAsNumber } }));
  });

  let spawned = 0;
  onSubmit(find('form', 'spawn-form'), () => {
    const type = typedIn(match.names.types, find('input', 'spawn-type'));
    if (!type) return;
    // A spiral round the middle of the view, so that new units do not cover each other.
    const turn = 1 + (spawned++ % 20);
    const reach = (36 * Math.sqrt(turn)) / camera.scale;
    const [x, y] = [camera.x + reach * Math.cos(turn * GOLDEN_ANGLE), camera.y + reach * Math.sin(turn * GOLDEN_ANGLE)].map(Math.round);
    editor.command({ spawn: { type, owner: Number(find('select', 'spawn-owner').value), x, y } }).then((unit) => match.select(unit), reportEdit);
  });
}
