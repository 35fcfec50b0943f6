/** @import { AuraReach, Frame, MatchStatus, Response, Snapshot, UnitState } from '../network/protocol.js' */
import { Connection, RequestError } from '../network/connection.js';
import { Names } from './names.js';
import { setNotice, toast } from '../controls/notices.js';
import { Signal } from '../helpers/signal.js';
import { poll, report } from '../helpers/tasks.js';
import { World } from './world.js';

/** @typedef {'seek' | 'restore' | 'restart' | 'gap'} Jump A restart is a new history that began while not connected. */

const BLIGHT_POLL_MS = 2000;

/** What the viewer knows of the match, shared by the map and the panels. */
export class Match {
  world = new World();
  names = new Names();
  /** @type {MatchStatus | null} */
  status = null;
  frametimeMs = 100;
  /** The set of rules in force, and then any switches that differ from it. */
  rules = '';
  /** A unit's id, or 0. */
  selected = 0;
  /** @type {UnitState | null} Of the selected unit. */
  inspected = null;
  /** @type {AuraReach[]} Whom the selected unit's auras reach. */
  reaches = [];
  /** Which of them the user asked for, by its ability. */
  chosenAura = '';
  /** Whether it is a replay that this page opened for itself. */
  isOwnReplay = false;
  /** The ticks before a sought one are being played, for the plot and the log. The map does not show them. */
  isCatchingUp = false;
  /** @type {World | null} While ticks are played again for the plot alone, they go here and leave the rest as it is. */
  past = null;

  /** The catalog is here, after a connection or a restore. */
  restarted = new Signal();
  /** The server has restarted or restored a save, so it may hold quite another world. */
  startedOver = new Signal();
  snapshotTaken = new Signal();
  /** @type {Signal<Jump>} The next frame will not follow the last one. */
  jumped = new Signal();
  /** @type {Signal<Frame>} Before the world takes it, while what it removes can still be named. */
  frameComing = new Signal();
  ticked = new Signal();
  pastTicked = new Signal();
  /** The world was brought up to date while no ticks are played. */
  previewed = new Signal();
  rulesChanged = new Signal();
  statusChanged = new Signal();
  selectionChanged = new Signal();
  inspectionChanged = new Signal();
  /** This page has given a command. */
  edited = new Signal();

  /** @type {Snapshot[]} */
  #pieces = [];
  #epoch = '';

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
    connection.received.listen((response) => this.#receive(response));
    connection.opened.listen(({ frametime_ms, tick, epoch, hides_unseen, rules }) => {
      this.#setRules(rules);
      this.frametimeMs = frametime_ms;
      this.world.tick = tick;
      if (this.#epoch) this.#noteJump(epoch === this.#epoch ? 'gap' : 'restart');
      this.#epoch = epoch;
      setNotice(
        'unseen',
        hides_unseen && 'The server hides from you the hidden and invisible units of others, and their auras.',
      );
      this.#pieces = [];
      this.#restart().catch(report);
    });
    poll(
      () => this.#fetchBlight(),
      () => BLIGHT_POLL_MS,
    );
  }

  /** Whether ticks come only when asked for. */
  get isHalted() {
    return Boolean(this.status?.paused || this.status?.step);
  }

  get isEditable() {
    return this.connection.isAdmin && this.status?.replay === false;
  }

  get takesOrders() {
    return (
      this.status?.replay === false && (this.connection.isAdmin || this.connection.welcome?.access === 'ACCESS_PLAYER')
    );
  }

  /** Whether this page may pause, step and seek. */
  get isSteerable() {
    return this.connection.isAdmin || (this.isOwnReplay && this.connection.welcome !== null);
  }

  /** The selected unit's aura whose recipients are marked on the map. */
  get markedReach() {
    return this.reaches.find(({ ability }) => ability === this.chosenAura) ?? this.reaches.at(0);
  }

  /**
   * @param {number} unit
   * @param {string} aura One of its own.
   */
  select(unit, aura = '') {
    if (unit === this.selected && aura === this.chosenAura) return;
    if (unit !== this.selected) Object.assign(this, { selected: unit, inspected: null, reaches: [] });
    this.chosenAura = aura;
    this.selectionChanged.emit();
  }

  /**
   * @param {number} unit
   * @returns {Promise<UnitState | null>} Null if there is no such unit.
   */
  inspect(unit) {
    return this.askAboutUnit({ inspect: { unit } }, 'unit_state');
  }

  /**
   * A unit may vanish at any tick, so a query that is rejected gives null and is no failure.
   * @template {'unit_state' | 'explanation' | 'reach'} Kind
   * @param {object} query
   * @param {Kind} kind
   */
  async askAboutUnit(query, kind) {
    try {
      return await this.connection.ask({ query }, kind);
    } catch (error) {
      if (error instanceof RequestError && error.code === 'ERROR_CODE_REJECTED') return null;
      throw error;
    }
  }

  /** @param {Exclude<Jump, 'seek'>} how */
  #noteJump(how) {
    if (how === 'gap') return this.jumped.emit(how);
    if (this.status?.replay) return this.jumped.emit('seek');
    // The same id may now be another unit's.
    this.select(0);
    toast(
      how === 'restore'
        ? 'The match was restored from a save.'
        : 'The server has restarted, or the match was restored.',
    );
    this.jumped.emit(how);
    this.startedOver.emit();
  }

  async #restart() {
    const [catalog] = await Promise.all([
      this.connection.ask({ query: { catalog: {} } }, 'catalog'),
      this.connection.ask({ control: {} }, 'status'),
      this.#fetchBlight(),
    ]);
    this.names = new Names(catalog);
    this.restarted.emit();
  }

  /** @param {string} rules */
  #setRules(rules) {
    this.rules = rules;
    this.rulesChanged.emit();
  }

  /** A save brings its own rules, and only a welcome names them. */
  async #restartFromSave() {
    await this.#restart();
    const { token, match } = this.connection;
    this.#setRules(await Connection.briefly(token, async ({ welcome }) => welcome?.rules ?? this.rules, match));
  }

  async #fetchBlight() {
    this.world.setBlight((await this.connection.ask({ query: { blight_map: {} } }, 'blight_map')).spans);
  }

  /** @param {Response} response */
  #receive({ id, frame, view_change, snapshot, status }) {
    if (this.past && (frame || snapshot)) {
      if (frame) this.past.advance(frame);
      if (snapshot) this.past.replace([snapshot]);
      this.#epoch = snapshot?.epoch ?? this.#epoch;
      this.pastTicked.emit();
    } else if (frame) {
      this.frameComing.emit(frame);
      this.world.advance(frame);
      this.ticked.emit();
    } else if (view_change) {
      this.world.changeView(view_change);
      this.snapshotTaken.emit();
    } else if (status) {
      this.status = status;
      setNotice('failure', status.failure && `The match has stopped: ${status.failure}`);
      setNotice(
        'recording',
        status.recording_failure && `The match is no longer recorded: ${status.recording_failure}`,
      );
      setNotice('origin', status.notice);
      this.statusChanged.emit();
    } else if (snapshot) {
      // A new snapshot may cut an unfinished one short.
      const [first] = this.#pieces;
      if (id !== 0 || first?.tick !== snapshot.tick || first.cause !== snapshot.cause) this.#pieces = [];
      this.#pieces.push(snapshot);
      if (snapshot.more) return;
      this.world.replace(this.#pieces.splice(0));
      // The world may also have been replaced before the page subscribed.
      const isReplaced = snapshot.cause === 'CAUSE_WORLD_REPLACED' || snapshot.epoch !== this.#epoch;
      this.#epoch = snapshot.epoch;
      if (isReplaced || snapshot.cause === 'CAUSE_FELL_BEHIND') this.#noteJump(isReplaced ? 'restore' : 'gap');
      this.snapshotTaken.emit();
      this.ticked.emit();
      // A seek keeps the rules, and a restore may not.
      if (isReplaced) (this.status?.replay ? this.#fetchBlight() : this.#restartFromSave()).catch(report);
    }
  }
}
