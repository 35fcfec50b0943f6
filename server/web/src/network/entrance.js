/** @import { Match } from '../state/match.js' */
import { Connection, LOST, RequestError } from './connection.js';
import { find, setText } from '../helpers/dom.js';
import { capitalised } from '../helpers/format.js';
import { MatchPicker } from '../controls/match-picker.js';
import { setNotice, toast } from '../controls/notices.js';
import { setUpSignIn } from './sign-in.js';
import { poll, report } from '../helpers/tasks.js';

const MATCH_POLL_MS = 5000;
const RETRY_MS = 2000;

/**
 * @param {'open' | 'lost' | 'refused'} state
 * @param {string} words
 */
function showLink(state, words) {
  find('span', 'link').dataset.state = state;
  setText(find('span', 'link-words'), words);
}

/**
 * Joins the match that the address names, or opens its recording as a match for this page alone. When the match
 * ends it says so, and never goes on to another by itself.
 */
export class Entrance {
  #picker = new MatchPicker();
  #hasEnded = false;
  #hasJoined = false;

  /**
   * @param {Match} match
   * @param {{match: string, replay: string, tick?: number}} link
   */
  constructor(match, link) {
    const { connection } = match;
    this.match = match;
    this.link = link;
    this.askForToken = setUpSignIn(connection);
    match.isOwnReplay = link.replay !== '';

    const listMatches = () => this.#listMatches(connection);
    connection.opened.listen(() => {
      this.#hasJoined = true;
      showLink('open', 'Connected');
      listMatches().catch(report);
    });
    poll(listMatches, () => MATCH_POLL_MS);
    connection.lost.listen(() => !this.#hasEnded && showLink('lost', 'Reconnecting…'));
    connection.refused.listen((error) => this.#onRefused(error));
    connection.received.listen(({ goodbye }) => {
      if (goodbye?.reason.includes('closed')) this.#end(`${capitalised(goodbye.reason)}.`);
    });
  }

  open() {
    if (this.link.replay) return void this.#openReplay();
    this.match.connection.match = this.link.match;
    this.match.connection.open();
  }

  async #openReplay() {
    const { connection, world, isHalted, status } = this.match;
    const name = `viewer-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
    const paused = this.#hasJoined ? isHalted : this.link.tick !== undefined;
    let isGrowing = false;
    try {
      await Connection.briefly(connection.token, async (lobby) => {
        const { matches } = await lobby.ask({ list_matches: {} }, 'match_list');
        isGrowing = matches.some(({ recording }) => recording === this.link.replay);
        const { notice } = await lobby.ask(
          { create_match: { match: name, replay: this.link.replay, temporary: true, paused, speed: status?.speed } },
          'status',
        );
        // To the server's reader, a file that has no end yet is one that was cut short.
        if (notice && !(isGrowing && notice.includes('cut short'))) toast(capitalised(notice));
        setNotice(
          'growing',
          isGrowing && 'This match is still being recorded. Reload to see what has been played since.',
        );
      });
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (error.code === LOST) setTimeout(() => this.#openReplay(), RETRY_MS);
      else if (error.code === 'ERROR_CODE_UNAUTHENTICATED') this.#onRefused(error);
      else if (isGrowing && error.message.includes('cut short'))
        this.#end('The recording has only just begun, and has no tick yet.');
      else this.#end(`The recording cannot be opened: ${error.message}.`);
      return;
    }
    if (this.#hasJoined) this.link.tick = world.tick;
    connection.match = name;
    connection.open();
  }

  /** @param {RequestError} error */
  #onRefused({ code, message }) {
    const { connection } = this.match;
    if (code === 'ERROR_CODE_UNAUTHENTICATED') {
      connection.close();
      showLink('refused', 'Not connected');
      this.askForToken();
    } else if (code === 'ERROR_CODE_NOT_FOUND' && this.link.replay) {
      // The server closed the page's replay while the connection was lost.
      connection.close();
      this.#openReplay();
    } else if (code === 'ERROR_CODE_NOT_FOUND' || code === 'ERROR_CODE_FORBIDDEN') {
      this.#end(this.#hasJoined ? 'This match is closed.' : `${capitalised(message)}.`);
    } else toast(capitalised(message));
  }

  /** @param {string} why */
  #end(why) {
    const { connection } = this.match;
    this.#hasEnded = true;
    connection.close();
    this.match.select(0);
    connection.lost.emit();
    showLink('refused', 'Closed');
    find('section', 'tools').hidden = find('button', 'tools-tab').hidden = true;
    const ended = find('p', 'ended');
    setText(ended, `${why} Pick another at the top.`);
    Connection.briefly(connection.token, (lobby) => this.#listMatches(lobby)).catch((error) => {
      if (!(error instanceof RequestError) || error.code === LOST) return report(error);
      setText(ended, `${why} Your token opens no other match. Give another, or sign out, at the top right.`);
    });
  }

  /** @param {Connection} connection */
  async #listMatches(connection) {
    const list = await connection.ask({ list_matches: {} }, 'match_list');
    const { match, replay } = this.link;
    this.#picker.show(
      list,
      replay ? { replay } : { match: match || (this.match.status?.match ?? connection.welcome?.match ?? '') },
    );
  }
}
