/** @import { Jump, Match } from '../state/match.js' */
/** @import { Frame, WorldEvent } from '../network/protocol.js' */
import { find, make, setChildren, setText, swatch } from '../helpers/dom.js';
import { matcher, number } from '../helpers/format.js';
import { familyColour } from '../state/names.js';
import { coalesced } from '../helpers/tasks.js';

/**
 * @typedef {{kind: 'buffs' | 'effects' | 'units' | 'gap', words: string, family?: string, ended?: boolean}} Telling
 * @typedef {Telling & {tick: number, unit: number, text: string, colour: string}} Entry A gap marks what is missing.
 */

const MOST_KEPT = 3000;
const ROWS_AT_A_TIME = 100;
const REST_MS = 300;

/** @param {WorldEvent} event */
const unitOf = (event) =>
  (
    event.buff_add ??
    event.buff_remove ??
    event.effect_spawn ??
    event.effect_destroy ??
    event.unit_spawn ??
    event.unit_remove ??
    event.unit_death ??
    event.unit_revive ??
    event.unit_change
  )?.unit ??
  (event.cast?.source || event.cast?.unit) ??
  0;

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
    return {
      kind: 'effects',
      words: `shows the ${role === 'ROLE_SOURCE' ? 'rune' : 'glow'} of ${names.family(family)}`,
      family,
    };
  }
  if (ended) {
    const effect = world.units.get(ended.unit)?.effects.find(({ id }) => id === ended.effect);
    const what = effect ? `the ${effect.source ? 'rune' : 'glow'} of ${names.family(effect.family)}` : 'an effect';
    return { kind: 'effects', words: `drops ${what}`, family: effect?.family, ended: true };
  }
  if (event.cast) {
    const { source, unit, ability } = event.cast;
    const spell = ability ? names.ability(ability) : 'a spell';
    const target = source === unit ? '' : ` on ${names.type(world.units.get(unit)?.type ?? 'Unit')} #${unit}`;
    return { kind: 'units', words: source ? `casts ${spell}${target}` : `is the target of ${spell}` };
  }
  if (event.unit_change?.type) return { kind: 'units', words: `turns into ${names.type(event.unit_change.type)}` };
  if (event.unit_change) return { kind: 'units', words: `passes to ${names.player(event.unit_change.owner)}` };
  if (event.unit_death || event.unit_remove)
    return { kind: 'units', words: event.unit_death ? 'dies' : 'is removed', ended: true };
  return { kind: 'units', words: event.unit_spawn ? 'spawns' : 'revives' };
}

/**
 * @param {Frame} frame
 * @param {Match} match
 * @returns {Entry[]}
 */
function entriesOf({ tick, events: all }, match) {
  // Blows and heals would soon push all else out. The meter has them.
  const events = all.filter(({ hit, heal, prevent }) => !(hit || heal || prevent));
  // A unit that crosses the subscription's edge brings or takes its buffs, though nothing has happened to it.
  const crossing = new Set(events.filter((event) => event.unit_spawn?.entered || event.unit_remove?.left).map(unitOf));
  const spawned = new Map(events.filter((event) => event.unit_spawn).map((event) => [unitOf(event), event.unit_spawn]));
  return events.slice(-MOST_KEPT).flatMap((event) => {
    const id = unitOf(event);
    if (crossing.has(id) || spawned.get(id)?.scenery) return [];
    const unit = spawned.get(id) ?? match.world.units.get(id);
    const telling = tell(event, match);
    const colour = telling.family ? familyColour(telling.family) : match.names.playerColour(unit?.owner ?? 0);
    return {
      ...telling,
      tick,
      unit: id,
      colour,
      text: `${unit ? match.names.type(unit.type) : 'Unit'} #${id} ${telling.words}`,
    };
  });
}

/** The log of what happens in and near the view, newest first. It says where it has missed something. */
export class EventLog {
  #list = find('ol', 'event-list');
  #search = find('input', 'event-search');
  #wanted = {
    buffs: find('input', 'show-buffs'),
    effects: find('input', 'show-effects'),
    units: find('input', 'show-units'),
    gap: { checked: true },
  };
  #onlySelected = find('input', 'show-selected');
  /** @type {Entry[]} */
  #entries = [];
  #hasDropped = false;
  /** @type {Entry[]} Those that passed the filters when the list was last at its top, newest first. */
  #shown = [];
  #rows = ROWS_AT_A_TIME;
  /** Whether the selected unit was in view when that was last looked at. */
  #followed = { unit: 0, inView: false };

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
    const showSoon = coalesced(async () => this.#show(), REST_MS);
    match.frameComing.listen((frame) => frame.events.length > 0 && this.#add(entriesOf(frame, match)));
    match.jumped.listen((how) => this.#jump(how));
    for (const signal of [match.ticked, match.snapshotTaken, match.selectionChanged]) {
      signal.listen(() => {
        this.#noteCrossing();
        showSoon();
      });
    }
    const toTop = () => {
      this.#list.scrollTop = 0;
      this.#show();
    };
    match.selectionChanged.listen(() => this.#onlySelected.checked && toTop());
    this.#list.addEventListener('scroll', showSoon);
    find('section', 'events').addEventListener('input', toTop);
    find('button', 'newest').addEventListener('click', toTop);
  }

  /** @param {Entry[]} entries */
  #add(entries) {
    this.#hasDropped ||= this.#entries.length + entries.length > MOST_KEPT;
    this.#entries = this.#entries.concat(entries).slice(-MOST_KEPT);
  }

  /**
   * @param {string} text
   * @param {number} unit 0 if it is about all.
   */
  #addGap(text, unit = 0) {
    this.#add([{ kind: 'gap', words: '', tick: this.match.world.tick, unit, text, colour: '' }]);
  }

  /** @param {Jump} how */
  #jump(how) {
    const { tick } = this.match.world;
    if (how === 'gap') return this.#addGap('Some events were missed here');
    // A server with a journal goes on where it stopped.
    if (how === 'restart' && tick >= (this.#entries.at(-1)?.tick ?? 0))
      return this.#addGap('The server restarted here, or restored a save');
    [this.#entries, this.#hasDropped, this.#list.scrollTop] = [[], false, 0];
    if (tick > 0) this.#addGap(`The log starts here, after a ${how}`);
  }

  #noteCrossing() {
    const { selected, world, inspected, names } = this.match;
    const inView = world.units.has(selected);
    if (inspected && selected === this.#followed.unit && inView !== this.#followed.inView) {
      const isRemoved = this.#entries.findLast(({ unit }) => unit === selected)?.words === 'is removed';
      const words = inView ? 'is in view again' : 'is out of view; its events are missed';
      if (!isRemoved) this.#addGap(`${names.type(inspected.type)} #${selected} ${words}`, selected);
    }
    this.#followed = { unit: selected, inView };
  }

  #filtered() {
    const { selected } = this.match;
    const matches = matcher(this.#search.value);
    const isAboutOne = this.#onlySelected.checked;
    return this.#entries
      .filter(({ kind, unit, text }) => {
        if (kind === 'gap') return unit === 0 || (isAboutOne && unit === selected);
        return this.#wanted[kind].checked && (!isAboutOne || unit === selected) && matches(text);
      })
      .reverse();
  }

  #show() {
    const list = this.#list;
    const { selected, world, isCatchingUp } = this.match;
    if (isCatchingUp) return;
    const newest = this.#filtered();
    // The list holds still for someone who has scrolled down to read it.
    const isHeld = list.scrollTop >= 1;
    if (!isHeld) [this.#shown, this.#rows] = [newest, ROWS_AT_A_TIME];
    else if (list.scrollHeight - list.scrollTop < 3 * list.clientHeight) this.#rows += ROWS_AT_A_TIME;
    const unseen = newest.indexOf(this.#shown[0]);
    const isMissed = this.#onlySelected.checked && selected && !world.units.has(selected);
    const state = isMissed ? `#${selected} is out of view` : 'in and near the view';
    setText(find('small', 'event-state'), isHeld ? `held; ${number(unseen < 0 ? newest.length : unseen)} new` : state);
    find('button', 'newest').hidden = !isHeld;

    const rows = this.#shown
      .slice(0, this.#rows)
      .map(({ kind, tick, text, colour, ended }) =>
        make(
          'li',
          kind === 'gap' ? 'gap' : ended ? 'ended' : '',
          make('small', '', String(tick)),
          ...(colour ? [swatch(colour)] : []),
          make('span', '', text),
        ),
      );
    if (this.#hasDropped && this.#rows >= this.#shown.length)
      rows.push(make('li', 'gap', `Only the last ${number(MOST_KEPT)} events are kept`));
    setChildren(list, rows);
  }
}
