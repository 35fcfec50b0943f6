import assert from 'node:assert/strict';
import { test } from 'node:test';
import { matcher } from '../../server/web/src/helpers/format.js';
import { lookUp } from '../../server/web/src/helpers/lookup.js';
import { inPlainWords } from '../../server/web/src/helpers/reasons.js';

test('an id or a player in a search fits only that number', () => {
  const units = ['Footman hfoo #1 Player 2', 'Footman hfoo #12 Player 1', 'Monk h001 #2 Player 10'];
  /** @param {string} query */
  const found = (query) => units.filter(matcher(query)).map((unit) => units.indexOf(unit));
  assert.deepEqual(found('#1'), [0]);
  assert.deepEqual(found('PLAYER  1'), [1]);
  assert.deepEqual(found('foot player 2'), [0]);
  assert.deepEqual(found('h00'), [2]);
  assert.deepEqual(found(''), [0, 1, 2]);
});

test('of several with one name, the usual one comes first', () => {
  const all = [
    { id: 'Hapm', name: 'Paladin' },
    { id: 'Hpal', name: 'Paladin' },
    { id: 'ACav', name: 'Devotion Aura', code: 'AHad', ranks: [1] },
    { id: 'AOr2', name: 'Devotion Aura', code: 'AHad', ranks: [1, 2, 3, 4] },
    { id: 'AHad', name: 'Devotion Aura', code: 'AHad', ranks: [1, 2, 3] },
  ];
  /** @param {string} text */
  const found = (text) => lookUp(new Map(all.map((entry) => [entry.id, entry])), text).map(({ id }) => id);
  assert.deepEqual(found('paladin'), ['Hpal', 'Hapm']);
  assert.deepEqual(found('Paladin (Hapm)'), ['Hapm']);
  assert.deepEqual(found('devo'), ['AHad', 'AOr2', 'ACav']);
  assert.deepEqual(found('hpal'), ['Hpal']);
  assert.deepEqual(found('ladin'), ['Hpal', 'Hapm']);
  assert.deepEqual(found(''), []);
});

test("a mask's refusal is told in everyday words, and other reasons stay as they are", () => {
  for (const [reason, words] of [
    ['ground or air, and the unit is structure', 'ground units and flying units, and the unit is a building'],
    ['nonhero, and the unit is hero', 'units that are not heroes, and the unit is a hero'],
    ['friend, and the unit is in neutral slot 15 (neutral)', 'friends, and the unit is neutral'],
    ['enemy, and the unit is the caster itself (self)', 'enemies, and the unit is the caster itself'],
  ])
    assert.equal(inPlainWords(`refused: the mask asks for ${reason}`), `refused: it is only for ${words}`);
  assert.equal(inPlainWords('out of range'), 'out of range');
});
