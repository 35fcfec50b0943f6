/** @import { Match } from './match.js' */
/** @import { Frame, WorldEvent } from './protocol.js' */
import { find, make, setChildren, swatch } from './dom.js';
import { matcher } from './format.js';
import { familyColour } from './names.js';
import { coalesced } from './tasks.js';

/**
 * @typedef {{kind: 'buffs' | 'effects' | 'units', words: string, family?: string, ended?: boolean}} Telling
 * @typedef {Telling & {tick: number, unit: number, text: string, colour: string}} Entry
 */

const MOST_KEPT = 3000;
const MOST_SHOWN = 80;
const REST_MS = 300;

/** @param {WorldEvent} event */
const unitOf = (event) => (event.buff_add ?? event.buff_remove ?? event.effect_spawn ?? event.effect_destroy ?? event.unit_spawn
  ?? event.unit_remove ?? event.unit_death ?? event.unit_revive ?? event.unit_change)?.unit ?? 0;

/**
 * @param {WorldEvent} event
 * @param {Match} match
 * @returns {Telling}
 */
function tell(event, { names, world }) {
  const { buff_add: gained, buff_remove: lost, effect_spawn: begun, effect_destroy: ended } = event;
  if (gained) return { kind: 'buffs', words: `gains ${names.buff(gained)}`, family: gained.family };
  if (lost) return { kind: 'buffs', words: `loses ${names.buff(lost)}`, family: lost.family, ended: true };
  if (begun) {
    const { role, family } = begun;
    return { kind: 'effects', words: `shows the ${role === 'ROLE_SOURCE' ? 'rune' : 'glow'} of ${names.family(family)}`, family };
  }
  if (ended) {
    const effect = world.units.get(ended.unit)?.effects.find(({ id }) => id === ended.effect);
    const what = effect ? `the ${effect.source ? 'rune' : 'glow'} of ${names.family(effect.family)}` : 'an effect';
    return { kind: 'effects', words: `drops ${what}`, family: effect?.family, ended: true };
  }
  if (event.unit_change) return { kind: 'units', words: `passes to ${names.player(event.unit_change.owner)}` };
  if (event.unit_death || event.unit_remove) return { kind: 'units', words: event.unit_death ? 'dies' : 'is removed', ended: true };
  return { kind: 'units', words: event.unit_spawn ? 'spawns' : 'revives' };
}

/**
 * @param {Frame} frame
 * @param {Match} match
 * @returns {Entry[]}
 */
function entriesOf({ tick, events }, match) {
  // A unit that crosses the subscription's edge brings or takes its buffs, though nothing has happened to it.
  const crossing = new Set(events.filter((event) => event.unit_spawn?.entered || event.unit_remove?.left).map(unitOf));
  const spawned = new Map(events.filter((event) => event.unit_spawn).map((event) => [unitOf(event), event.unit_spawn]));
  return events.slice(-MOST_KEPT).flatMap((event) => {
    const id = unitOf(event);
    if (crossing.has(id) || spawned.get(id)?.scenery) return [];
    const unit = spawned.get(id) ?? match.world.units.get(id);
    const telling = tell(event, match);
    const colour = telling.family ? familyColour(telling.family) : match.names.playerColour(unit?.owner ?? 0);
    return { ...telling, tick, unit: id, colour, text: `${unit ? match.names.type(unit.type) : 'Unit'} #${id} ${telling.words}` };
  });
}

/**
 * The log of what happens in and near the view, newest first.
 * @param {Match} match
 */
export function setUpEventLog(match) {
  const list = find('ol', 'event-list');
  const search = find('input', 'event-search');
  const wanted = { buffs: find('input', 'show-buffs'), effects: find('input', 'show-effects'), units: find('input', 'show-units') };
  const onlySelected = find('input', 'show-selected');
  /** @type {Entry[]} */
  let entries = [];

  const show = () => {
    const matches = matcher(search.value);
    const shown = entries.filter(({ kind, unit, text }) => wanted[kind].checked && (!onlySelected.checked || unit === match.selected) && matches(text));
    setChildren(list, shown.slice(-MOST_SHOWN).reverse().map(({ tick, text, colour, ended }) =>
      make('li', ended ? 'ended' : '', make('small', '', String(tick)), swatch(colour), make('span', '', text))));
  };
  // The list holds still for someone who has scrolled down to read it.
  const showSoon = coalesced(async () => list.scrollTop < 1 && show(), REST_MS);

  match.frameComing.listen((frame) => {
    if (frame.events.length === 0) return;
    entries = entries.concat(entriesOf(frame, match)).slice(-MOST_KEPT);
    showSoon();
  });
  match.restarted.listen(() => {
    entries = entries.filter(({ tick }) => tick < match.world.tick);
    show();
  });
  match.selectionChanged.listen(() => onlySelected.checked && show());
  list.addEventListener('scroll', showSoon);
  find('section', 'events').addEventListener('input', show);
}
