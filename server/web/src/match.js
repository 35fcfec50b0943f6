/** @import { Connection } from './connection.js' */
/** @import { Frame, MatchStatus, Response, Snapshot, UnitState } from './protocol.js' */
import { RequestError } from './connection.js';
import { Names } from './names.js';
import { Signal } from './signal.js';
import { poll, report } from './tasks.js';
import { World } from './world.js';

const BLIGHT_POLL_MS = 2000;

/** What the viewer knows of the match, shared by the map and the panels. */
export class Match {
  world = new World();
  names = new Names();
  /** @type {MatchStatus | null} */
  status = null;
  frametimeMs = 100;
  /** A unit's id, or 0. */
  selected = 0;
  /** @type {UnitState | null} Of the selected unit. */
  inspected = null;

  /** A new history has begun, by a connection, a seek or a restore, and its catalog is here. */
  restarted = new Signal();
  /** The connection came back to an earlier tick, so the server may hold quite another world. */
  startedOver = new Signal();
  snapshotTaken = new Signal();
  /** @type {Signal<Frame>} Before the world takes it, while what it removes can still be named. */
  frameComing = new Signal();
  ticked = new Signal();
  statusChanged = new Signal();
  selectionChanged = new Signal();
  inspectionChanged = new Signal();
  /** The sandbox has changed something. */
  edited = new Signal();

  /** @type {Snapshot[]} */
  #pieces = [];

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
    connection.received.listen((response) => this.#receive(response));
    connection.opened.listen(({ frametime_ms, tick }) => {
      this.frametimeMs = frametime_ms;
      if (tick < this.world.tick) {
        this.select(0);
        this.startedOver.emit();
      }
      this.world.tick = tick;
      this.#pieces = [];
      this.#restart().catch(report);
    });
    poll(() => this.#fetchBlight(), () => BLIGHT_POLL_MS);
  }

  /** Whether ticks come only when asked for. */
  get isHalted() {
    return Boolean(this.status?.paused || this.status?.step);
  }

  get isEditable() {
    return this.connection.isAdmin && this.status?.replay === false;
  }

  /** @param {number} unit */
  select(unit) {
    if (unit === this.selected) return;
    this.selected = unit;
    this.inspected = null;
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
   * @template {'unit_state' | 'explanation'} Kind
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

  async #restart() {
    const [catalog] = await Promise.all([
      this.connection.ask({ query: { catalog: {} } }, 'catalog'),
      this.connection.ask({ control: {} }, 'status'),
      this.#fetchBlight(),
    ]);
    this.names = new Names(catalog);
    this.restarted.emit();
  }

  async #fetchBlight() {
    this.world.setBlight((await this.connection.ask({ query: { blight_map: {} } }, 'blight_map')).spans);
  }

  /** @param {Response} response */
  #receive({ id, frame, snapshot, status }) {
    if (frame) {
      this.frameComing.emit(frame);
      this.world.advance(frame);
      this.ticked.emit();
    } else if (status) {
      this.status = status;
      this.statusChanged.emit();
    } else if (snapshot) {
      // A new snapshot may cut an unfinished one short.
      const [first] = this.#pieces;
      if (id !== 0 || first?.tick !== snapshot.tick || first.cause !== snapshot.cause) this.#pieces = [];
      this.#pieces.push(snapshot);
      if (snapshot.more) return;
      this.world.replace(this.#pieces.splice(0));
      this.snapshotTaken.emit();
      this.ticked.emit();
      if (snapshot.cause === 'CAUSE_WORLD_REPLACED') this.#restart().catch(report);
    }
  }
}
