import { Connection, LOST, RequestError } from './connection.js';
import { find, onSubmit, setText } from '../helpers/dom.js';
import { capitalised } from '../helpers/format.js';

const TOKEN_KEY = 'aurasim-token';

/**
 * Asks for a token when the server wants one. It is kept for this tab only, and never in the address. A new token
 * is tried on a connection of its own first, so a wrong one costs nothing.
 * @param {Connection} connection
 * @returns {() => void} To call when the server has turned the token down.
 */
export function setUpSignIn(connection) {
  const dialog = find('dialog', 'sign-in');
  const token = find('input', 'token');
  const role = find('button', 'role');
  connection.token = sessionStorage.getItem(TOKEN_KEY) ?? '';
  // The server may turn the page away before it names a role.
  role.hidden = !connection.token;
  setText(role, 'Token');

  /** @param {string} why */
  const prompt = (why) => {
    setText(find('p', 'token-problem'), why);
    find('button', 'sign-out').hidden = !connection.token;
    token.value = '';
    if (!dialog.open) dialog.showModal();
  };

  /** @param {string} next The page starts anew, so that it keeps nothing that the new role may not see. */
  const switchTo = (next) => {
    sessionStorage.setItem(TOKEN_KEY, next);
    location.reload();
  };

  const tryToken = async () => {
    const typed = token.value.trim();
    const risk = 'This page has no TLS, so anyone on the way to the server can read the token. Send it anyway?';
    if (!window.isSecureContext && !window.confirm(risk)) return;
    try {
      await Connection.briefly(typed, async () => switchTo(typed));
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (error.code === 'ERROR_CODE_UNAUTHENTICATED') prompt('The server does not know that token.');
      else prompt(error.code === LOST ? 'The server cannot be reached.' : capitalised(error.message));
    }
  };

  connection.opened.listen(({ access, player }) => {
    role.hidden = !connection.token;
    setText(role, access === 'ACCESS_PLAYER' ? `Player ${player}` : connection.isAdmin ? 'Admin' : 'Observer');
  });
  role.addEventListener('click', () => prompt('The token decides what you may do.'));
  find('button', 'cancel').addEventListener('click', () => dialog.close());
  find('button', 'sign-out').addEventListener('click', () => switchTo(''));
  onSubmit(find('form', 'token-form'), tryToken);

  return () => {
    role.hidden = false;
    setText(role, 'Enter a token');
    prompt(connection.token ? 'The server does not know that token.' : 'This server lets in only those who have one.');
  };
}
