/** @import { Named } from '../network/protocol.js' */

/** @param {Named} entry */
export const labelOf = ({ name, id }) => `${name} (${id})`;

/**
 * Whether an id abbreviates its name, as `Hpal` does Paladin. The game's variants of a unit seldom do.
 * @param {Named} entry
 */
function abbreviates({ id, name }) {
  let at = 0;
  return [...id.slice(1).toLowerCase()].every((letter) => (at = name.toLowerCase().indexOf(letter, at) + 1) > 0);
}

/**
 * The higher, the likelier that this one is meant of several with one name.
 * @param {Named & {code?: string, ranks?: unknown[]}} entry
 */
const likelihood = (entry) =>
  (entry.code === entry.id ? 8 : 0) + 2 * Math.min(entry.ranks?.length ?? 0, 3) + (abbreviates(entry) ? 1 : 0);

/**
 * The entries that a text names, likeliest first: by suggestion, id, name, or a part of a name.
 * @param {Map<string, Named>} entries
 * @param {string} text
 */
export function lookUp(entries, text) {
  if (!text) return [];
  const all = [...entries.values()];
  const lower = text.toLowerCase();
  /** @type {((entry: Named) => boolean)[]} */
  const tests = [
    (entry) => entry.id === text || labelOf(entry) === text,
    ({ name }) => name.toLowerCase() === lower,
    ({ id }) => id.toLowerCase() === lower,
    ({ name }) => name.toLowerCase().startsWith(lower),
    ({ name }) => name.toLowerCase().includes(lower),
  ];
  const found = tests.map((test) => all.filter(test)).find(({ length }) => length > 0) ?? [];
  return found.sort((left, right) => likelihood(right) - likelihood(left));
}
