const decimal = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });

/** @param {number} value */
export const number = (value) => decimal.format(value);

/** @param {number} value */
export const signed = (value) => (value > 0 ? '+' : '') + number(value);

/** @param {number} fraction */
export const percent = (fraction) => `${number(fraction * 100)}%`;

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Seconds as minutes and seconds, or minutes as hours and minutes.
 * @param {number} count
 */
export const sixtieths = (count) => `${Math.floor(count / 60)}:${String(Math.floor(count % 60)).padStart(2, '0')}`;

/**
 * Strips the game's codes for colours (|cAARRGGBB and |r) and line breaks (|n).
 * @param {string} text
 */
export const plain = (text) =>
  text
    .replace(/\|c[0-9a-f]{8}|\|r/gi, '')
    .replace(/\|n/gi, ' ')
    .trim();

/**
 * Whether the text holds every word of the query, in any case. `#1` and `player 1` do not fit `#12` or `player 12`.
 * @param {string} query
 * @returns {(text: string) => boolean}
 */
export function matcher(query) {
  const words =
    query
      .toLowerCase()
      .replace(/\s+/g, ' ')
      .match(/player \d+|\S+/g) ?? [];
  /** @type {((text: string) => boolean)[]} */
  const tests = words.map((word) => {
    const numbered = /^(#|player )\d+$/.test(word) && new RegExp(`${word}(?!\\d)`);
    return (text) => (numbered ? numbered.test(text) : text.includes(word));
  });
  return (text) => tests.every((test) => test(text.toLowerCase()));
}
