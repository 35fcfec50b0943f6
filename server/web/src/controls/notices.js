// What the page tells its user outside the panels.
import { find, make, setChildren } from '../helpers/dom.js';

const LEAST_TOAST_MS = 5000;
const READING_MS_A_LETTER = 60;

/** @type {Map<string, string>} */
const notices = new Map();
let toastTimer = 0;

/**
 * Says something under the map for as long as it holds. The newest comes first.
 * @param {string} topic
 * @param {string | false | undefined} text Nothing takes the topic's notice away.
 */
export function setNotice(topic, text) {
  if ((notices.get(topic) ?? '') === (text || '')) return;
  if (text) notices.set(topic, text);
  else notices.delete(topic);
  setChildren(
    find('ul', 'notice'),
    [...notices.values()].reverse().map((each) => make('li', '', each)),
  );
  find('ul', 'notice').scrollTop = 0;
}

/**
 * Says something over the map for a moment.
 * @param {string} message
 */
export function toast(message) {
  const element = find('p', 'toast');
  element.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(
    () => element.replaceChildren(),
    Math.max(LEAST_TOAST_MS, message.length * READING_MS_A_LETTER),
  );
}
