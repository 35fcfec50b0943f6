/** @import { Answers, Response, Welcome } from './protocol.js' */
import { PROTOCOL_VERSION } from './protocol.js';
import { Signal } from '../helpers/signal.js';

export const LOST = 'LOST';
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const SILENCE_MS = 20_000;

export class RequestError extends Error {
  /** @param {{code: string, message: string}} error */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

const lostError = () => new RequestError({ code: LOST, message: 'the connection is lost' });

/** A WebSocket to the server that pairs answers with requests, and comes back by itself when it is lost. */
export class Connection {
  token = '';
  match = '';
  /** @type {Welcome | null} Null while there is no connection. */
  welcome = null;

  /** @type {Signal<Welcome>} */
  opened = new Signal();
  /** @type {Signal<RequestError>} The server turned the hello down. */
  refused = new Signal();
  lost = new Signal();
  /** @type {Signal<Response>} Every message, whether pushed or an answer. */
  received = new Signal();

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {resolve: (response: Response) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #lastId = 0;
  #retryMs = FIRST_RETRY_MS;
  #retryTimer = 0;
  #silenceTimer = 0;

  get isAdmin() {
    return this.welcome?.access === 'ACCESS_ADMIN';
  }

  /**
   * Asks something on a connection of its own, by default to the match that the token leads to.
   * @template T
   * @param {string} token
   * @param {(connection: Connection) => Promise<T>} task
   * @param {string} match
   * @returns {Promise<T>}
   */
  static async briefly(token, task, match = '') {
    const connection = Object.assign(new Connection(), { token, match });
    try {
      await new Promise((resolve, reject) => {
        connection.opened.listen(resolve);
        connection.refused.listen(reject);
        connection.lost.listen(() => reject(lostError()));
        connection.open();
      });
      return await task(connection);
    } finally {
      connection.close();
    }
  }

  open() {
    this.close();
    const url = new URL('ws', location.href);
    url.protocol = url.protocol.replace('http', 'ws');
    const socket = new WebSocket(url);
    socket.onopen = () => this.#greet();
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#retry();
    this.#socket = socket;
  }

  close() {
    clearTimeout(this.#retryTimer);
    clearTimeout(this.#silenceTimer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.welcome = null;
    for (const { reject } of this.#waiting.values()) reject(lostError());
    this.#waiting.clear();
  }

  /**
   * @template {keyof Answers} Kind
   * @param {object} request
   * @param {Kind} kind The answer that it gets when it succeeds.
   * @returns {Promise<Answers[Kind]>}
   */
  async ask(request, kind) {
    const socket = this.#socket;
    if (socket?.readyState !== WebSocket.OPEN || (!this.welcome && kind !== 'welcome')) throw lostError();
    if (this.#waiting.size === 0) this.#watchForSilence();
    const id = ++this.#lastId;
    socket.send(JSON.stringify({ id, ...request }));
    const response = await new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
    return response[kind];
  }

  async #greet() {
    const hello = { protocol: PROTOCOL_VERSION, token: this.token, match: this.match };
    try {
      this.welcome = await this.ask({ hello }, 'welcome');
    } catch (error) {
      if (error instanceof RequestError && error.code !== LOST) this.refused.emit(error);
      return;
    }
    this.#retryMs = FIRST_RETRY_MS;
    this.opened.emit(this.welcome);
  }

  /** @param {Response} response */
  #receive(response) {
    const waiter = this.#waiting.get(response.id);
    this.#waiting.delete(response.id);
    this.#watchForSilence();
    if (response.error) waiter?.reject(new RequestError(response.error));
    else waiter?.resolve(response);
    this.received.emit(response);
  }

  // A cut cable closes nothing, so an answer that never comes counts as a lost connection.
  #watchForSilence() {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = window.setTimeout(() => this.#waiting.size > 0 && this.#retry(), SILENCE_MS);
  }

  #retry() {
    this.close();
    this.#retryTimer = window.setTimeout(() => this.open(), this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    this.lost.emit();
  }
}
