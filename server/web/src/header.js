/** @import { Connection } from './connection.js' */
import { find, onSubmit, setChildren, setText, toast } from './dom.js';
import { poll, report } from './tasks.js';

const TOKEN_KEY = 'aurasim-token';
const MATCH_POLL_MS = 5000;

/**
 * @param {'open' | 'lost' | 'refused'} state
 * @param {string} words
 */
function showLink(state, words) {
  const link = find('span', 'link');
  link.dataset.state = state;
  setText(link, words);
}

/**
 * Asks for a token when the server wants one. It is kept for this tab only, and never in the address.
 * @param {Connection} connection
 */
export function setUpSignIn(connection) {
  const dialog = find('dialog', 'sign-in');
  const token = find('input', 'token');
  const role = find('button', 'role');
  connection.token = sessionStorage.getItem(TOKEN_KEY) ?? '';

  /** @param {string} why */
  const prompt = (why) => {
    setText(find('p', 'token-problem'), why);
    token.value = '';
    if (!dialog.open) dialog.showModal();
  };

  connection.opened.listen(({ access, player }) => {
    showLink('open', 'Connected');
    sessionStorage.setItem(TOKEN_KEY, connection.token);
    role.hidden = !connection.token;
    setText(role, access === 'ACCESS_PLAYER' ? `Player ${player}` : connection.isAdmin ? 'Admin' : 'Observer');
  });
  connection.lost.listen(() => showLink('lost', 'Reconnecting…'));
  connection.refused.listen(({ code, message }) => {
    if (code !== 'ERROR_CODE_UNAUTHENTICATED') return toast(message);
    connection.close();
    showLink('refused', 'Not connected');
    role.hidden = false;
    setText(role, 'Enter a token');
    prompt(connection.token ? 'The server does not know that token.' : 'This server lets in only those who have one.');
  });
  role.addEventListener('click', () => prompt('The token decides what you may do.'));
  onSubmit(find('form', 'token-form'), () => {
    connection.token = token.value.trim();
    dialog.close();
    connection.open();
  });
}

/**
 * The match is named in the address, so a link leads to it and Back works.
 * @param {Connection} connection
 */
export function setUpMatchPicker(connection) {
  const picker = find('select', 'match');
  connection.match = new URLSearchParams(location.search).get('match') ?? '';

  const refresh = async () => {
    const { matches } = await connection.ask({ list_matches: {} }, 'match_list');
    setChildren(picker, matches.map(({ match, replay }) => new Option(`${replay ? 'Replay' : 'Match'}: ${match}`, match)));
    picker.value = connection.welcome?.match ?? '';
  };
  connection.opened.listen(() => refresh().catch(report));
  poll(refresh, () => MATCH_POLL_MS);
  picker.addEventListener('change', () => (location.search = new URLSearchParams({ match: picker.value }).toString()));
  connection.refused.listen(({ code }) => {
    if (code !== 'ERROR_CODE_NOT_FOUND' || !connection.match) return;
    connection.match = '';
    history.replaceState(null, '', location.pathname);
    connection.open();
  });
}
