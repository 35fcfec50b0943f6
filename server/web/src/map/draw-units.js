/** @import { Scene } from './map-view.js' */
/** @import { Unit } from '../state/world.js' */
import { FLAG_HIDDEN } from '../network/protocol.js';

const INK = '#0a0e13';
const LEAST_RADIUS_WITH_BARS = 4.5;
const MOST_LABELLED = 120;
const LEAST_LABELLED_SCALE = 0.12;
const LONGEST_LABEL = 28;

/**
 * Heroes are diamonds, structures squares, the dead crosses, and the rest discs.
 * @param {Scene} scene
 */
export function drawUnits({ context, match, visible }) {
  context.lineJoin = 'round';
  context.lineWidth = 1.5;
  for (const unit of visible) {
    const { screenX: x, screenY: y, radius } = unit;
    const type = match.names.types.get(unit.type);
    const colour = match.names.playerColour(unit.owner);
    context.globalAlpha = unit.dead || unit.flags ? 0.5 : 1;
    context.beginPath();
    if (unit.dead) {
      for (const side of [-0.6, 0.6]) {
        context.moveTo(x - side * radius, y - 0.6 * radius);
        context.lineTo(x + side * radius, y + 0.6 * radius);
      }
    } else if (type?.hero) {
      for (const [across, down] of [
        [0, -1],
        [1, 0],
        [0, 1],
        [-1, 0],
      ])
        context.lineTo(x + across * radius * 1.1, y + down * radius * 1.1);
      context.closePath();
    } else if (type?.structure)
      context.roundRect(x - radius * 0.9, y - radius * 0.9, radius * 1.8, radius * 1.8, radius * 0.3);
    else context.arc(x, y, radius, 0, 2 * Math.PI);

    const hollow = unit.dead || (unit.flags & FLAG_HIDDEN) !== 0;
    context.fillStyle = colour;
    context.strokeStyle = hollow ? colour : INK;
    if (!hollow) context.fill();
    context.stroke();
  }
  context.globalAlpha = 1;
  for (const unit of visible) drawBars(context, unit);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Unit} unit
 */
function drawBars(context, { screenX, screenY, radius, dead, life, maxLife, mana, maxMana }) {
  if (dead || maxLife <= 0 || radius < LEAST_RADIUS_WITH_BARS) return;
  const width = Math.round(radius * 2 + 8);
  const height = maxMana > 0 ? 6 : 3;
  const [left, top] = [screenX - width / 2, screenY - radius * 1.3 - 5 - height];
  const health = life / maxLife;
  context.fillStyle = INK;
  context.fillRect(left - 1, top - 1, width + 2, height + 2);
  context.fillStyle = health > 0.6 ? '#6fdc8c' : health > 0.3 ? '#f2cd63' : '#f4705c';
  context.fillRect(left, top, width * health, 3);
  if (maxMana <= 0) return;
  context.fillStyle = '#6aaeff';
  context.fillRect(left, top + 4, (width * mana) / maxMana, 2);
}

/**
 * @typedef {{x: number, y: number, across: number, down: number}} Box Its centre, and half its size.
 * @type {(a: Box, b: Box) => boolean}
 */
const overlap = (a, b) => Math.abs(a.x - b.x) < a.across + b.across && Math.abs(a.y - b.y) < a.down + b.down;

/** @type {(box: Box, size: {width: number, height: number}) => Box} */
const movedInto = (box, { width, height }) => ({
  ...box,
  x: Math.max(box.across, Math.min(width - box.across, box.x)),
  y: Math.max(box.down, Math.min(height - box.down, box.y)),
});

/**
 * The selection's ring, and as many names as fit without covering units or each other.
 * @param {Scene} scene
 */
export function drawLabels({ context, camera, match, visible, hovered, conditions }) {
  const selected = match.world.units.get(match.selected);
  if (selected) {
    context.strokeStyle = '#ffffff';
    context.lineWidth = 1.5;
    context.beginPath();
    context.arc(selected.screenX, selected.screenY, selected.radius * 1.1 + 3, 0, 2 * Math.PI);
    context.stroke();
  }
  const roomy = visible.length <= MOST_LABELLED && camera.scale >= LEAST_LABELLED_SCALE;
  const others = roomy ? visible.toSorted((a, b) => b.radius - a.radius) : [];
  const taken = others.map(({ screenX, screenY, radius }) => ({
    x: screenX,
    y: screenY - 5,
    across: radius + 3,
    down: radius + 5,
  }));
  context.font = '11px Inter, system-ui, sans-serif';
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.strokeStyle = `${INK}b0`;
  context.lineWidth = 3;
  for (const unit of new Set([hovered, selected, ...others])) {
    if (!unit) continue;
    const channel = conditions.known.get(unit.id)?.channel;
    const name = `${match.names.type(unit.type)}${channel ? `: ${match.names.ability(channel)}` : ''}`.slice(
      0,
      LONGEST_LABEL,
    );
    const across = context.measureText(name).width / 2 + 1;
    const aside = across + unit.radius * 1.5 + 5;
    const places = [
      [0, unit.radius * 1.4 + 12],
      [0, -unit.radius * 1.3 - 20],
      [aside, 3],
      [-aside, 3],
    ].map(([right, drop]) => ({ x: unit.screenX + right, y: unit.screenY + drop, across, down: 6 }));
    const singledOut = unit === selected || unit === hovered;
    const isFree = (/** @type {Box} */ box) => {
      const { x, y } = movedInto(box, camera);
      return x === box.x && y === box.y && !taken.some((other) => overlap(box, other));
    };
    const label = places.find(isFree) ?? (singledOut && visible.includes(unit) && movedInto(places[0], camera));
    if (!label) continue;
    taken.push(label);
    context.fillStyle = singledOut ? '#ffffff' : '#b3bfcb';
    context.strokeText(name, label.x, label.y);
    context.fillText(name, label.x, label.y);
  }
}
