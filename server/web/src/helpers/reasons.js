// The server gives its reasons in the words of the game's tables. These are the same reasons in everyday words.
import { plain } from './format.js';

/** @type {Record<string, [string, string] | undefined>} For each word of a mask: many such units, and one. */
const WORDS = {
  ground: ['ground units', 'a ground unit'],
  air: ['flying units', 'a flying unit'],
  structure: ['buildings', 'a building'],
  ward: ['wards', 'a ward'],
  tree: ['trees', 'a tree'],
  debris: ['debris', 'debris'],
  wall: ['walls', 'a wall'],
  bridge: ['bridges', 'a bridge'],
  decoration: ['decorations', 'a decoration'],
  item: ['items', 'an item'],
  terrain: ['the ground', 'the ground'],
  none: ['nobody', 'of no kind'],
  friend: ['friends', 'a friend'],
  allies: ['allies', 'an ally'],
  self: ['its own unit', 'its own unit'],
  player: ["its own player's units", "its own player's"],
  enemy: ['enemies', 'an enemy'],
  neutral: ['neutral units', 'neutral'],
  notself: ['other units', 'another unit'],
  vulnerable: ['units that can be hurt', 'one that can be hurt'],
  invulnerable: ['invulnerable units', 'invulnerable'],
  hero: ['heroes', 'a hero'],
  nonhero: ['units that are not heroes', 'not a hero'],
  mechanical: ['machines', 'a machine'],
  organic: ['creatures', 'a creature'],
  ancient: ['ancients', 'an ancient'],
  nonancient: ['units that are not ancients', 'not an ancient'],
  sapper: ['suicidal units', 'suicidal'],
  nonsapper: ['units that are not suicidal', 'not suicidal'],
  undead: ['the undead', 'undead'],
  alive: ['the living', 'alive'],
  dead: ['the dead', 'dead'],
};

const listed = new Intl.ListFormat('en-GB');

/**
 * @param {string} asked Words of a mask, joined by "or".
 * @param {string} found Words of a mask joined by "and", or a phrase with such words in brackets.
 */
function refusalOf(asked, found) {
  const wanted = listed.format(asked.split(' or ').map((word) => WORDS[word]?.[0] ?? word));
  const instead = found
    .replace(/ \((?:self|player, friend|friend|neutral|enemy|its targType is empty)\)/, '')
    .replace(/^in neutral slot \d+/, 'neutral')
    .split(' and ')
    .map((word) => WORDS[word]?.[1] ?? word);
  return `it is only for ${wanted}, and the unit is ${instead.join(' and ')}`;
}

/** @param {string} reason Why an aura or a spell does or does not act on a unit. */
export const inPlainWords = (reason) =>
  plain(reason).replace(/the mask asks for ([a-z ]*), and the unit is ([^;]*)/, (_, asked, found) =>
    refusalOf(asked, found),
  );
