/** @import { Mark } from '../state/marks.js' */
/** @import { Scene } from './map-view.js' */
/** @import { Unit } from '../state/world.js' */

const TURN = 2 * Math.PI;
const COLOURS = { blow: '#ffb38a', spell: '#e39bff', heal: '#6fdc8c', cast: '#9fd4ff' };
const STUNNED = '#ffe066';
const HELD = '#c9a36b';
const FORM = '#f0f4f8';
const INK = '#0a0e13';
// Past these counts, numbers could not be read, and lines would be slow to draw.
const MOST_NUMBERED = 24;
const MOST_LINED = 300;

/**
 * Writes within the map's edges.
 * @param {Scene} scene
 * @param {string} text
 * @param {number} x
 * @param {number} y
 */
function write({ context, camera }, text, x, y) {
  const half = context.measureText(text).width / 2 + 1;
  const [across, down] = [
    Math.max(half, Math.min(camera.width - half, x)),
    Math.max(7, Math.min(camera.height - 7, y)),
  ];
  context.strokeText(text, across, down);
  context.fillText(text, across, down);
}

/**
 * A line from the source to the unit, and a ring on the unit.
 * @param {Scene} scene
 * @param {Mark} mark
 * @param {Unit} unit
 * @param {number} age
 */
function drawMark({ context, match }, { kind, source }, { screenX: x, screenY: y, radius }, age) {
  const from = match.world.units.get(source);
  context.strokeStyle = COLOURS[kind];
  context.lineWidth = kind === 'blow' ? 1.5 : 2;
  context.beginPath();
  context.arc(x, y, radius + 1 + age * (kind === 'cast' ? 18 : 5), 0, TURN);
  if (from) {
    // Its tail runs up to the unit, which shows which way it goes.
    context.moveTo(from.screenX + (x - from.screenX) * age, from.screenY + (y - from.screenY) * age);
    context.lineTo(x, y);
  }
  context.stroke();
}

/**
 * Blows, heals and casts. When they are many, each is only a flash on its unit.
 * @param {Scene} scene
 */
export function drawMarks(scene) {
  const { context, camera, match, marks, now, crowded } = scene;
  /** @type {{mark: Mark, unit: Unit, age: number}[]} */
  const shown = [];
  for (const mark of marks.recent) {
    const [unit, age] = [match.world.units.get(mark.unit), marks.age(mark, now)];
    if (!unit || age >= (crowded ? 0.4 : 1)) continue;
    const { screenX: x, screenY: y } = unit;
    if (x >= 0 && y >= 0 && x <= camera.width && y <= camera.height) shown.push({ mark, unit, age });
  }
  if (crowded || shown.length > MOST_LINED) {
    for (const [kind, colour] of Object.entries(COLOURS)) {
      context.fillStyle = kind === 'blow' ? '#ffffff' : colour;
      for (const { mark, unit, age } of shown) {
        if (mark.kind !== kind || age >= 0.4) continue;
        const half = crowded ? unit.radius : Math.round(unit.radius / 2);
        context.fillRect(Math.round(unit.screenX - half), Math.round(unit.screenY - half), 2 * half, 2 * half);
      }
    }
    return;
  }
  for (const { mark, unit, age } of shown) {
    context.globalAlpha = 1 - age;
    drawMark(scene, mark, unit, age);
  }
  Object.assign(context, {
    font: '600 11px Inter, system-ui, sans-serif',
    textAlign: 'center',
    textBaseline: 'middle',
    strokeStyle: INK,
    lineWidth: 3,
  });
  for (const { mark, unit, age } of shown.length <= MOST_NUMBERED ? shown : []) {
    const { kind, amount, ability, tick } = mark;
    if (kind !== 'cast' && amount < 0.5) continue;
    context.globalAlpha = Math.min(1, 2 * (1 - age));
    context.fillStyle = COLOURS[kind];
    const top = unit.screenY - unit.radius * 1.3 - 18 - 14 * age;
    if (kind === 'cast') write(scene, match.names.ability(ability), unit.screenX, top - 12);
    // Numbers of neighbouring ticks go side by side.
    else write(scene, `${kind === 'heal' ? '+' : '−'}${Math.round(amount)}`, unit.screenX + ((tick % 3) - 1) * 14, top);
  }
  context.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Unit} unit
 * @param {number} sides
 * @param {number} reach From the unit's centre to a corner.
 * @param {number} angle
 */
function strokePolygon(context, { screenX, screenY }, sides, reach, angle) {
  context.beginPath();
  for (let corner = 0; corner < sides; corner++) {
    const towards = angle + (corner * TURN) / sides;
    context.lineTo(screenX + reach * Math.cos(towards), screenY + reach * Math.sin(towards));
  }
  context.closePath();
  context.stroke();
}

/**
 * Stars round the stunned, a bar under the held, a turning triangle round a channel, and a hexagon round a form.
 * @param {Scene} scene
 */
export function drawConditions(scene) {
  const { context, match, visible, conditions, spin, crowded } = scene;
  if (crowded) return;
  for (const unit of visible) {
    if (unit.dead) continue;
    const { screenX: x, screenY: y, radius } = unit;
    context.lineWidth = 1.5;
    if (match.names.forms.has(unit.type)) {
      context.strokeStyle = FORM;
      strokePolygon(context, unit, 6, radius * 1.25 + 3, 0);
    }
    const condition = conditions.known.get(unit.id);
    if (!condition) continue;
    if (condition.statuses.includes('stunned')) {
      context.fillStyle = STUNNED;
      for (let star = 0; star < 5; star++) {
        const towards = 5 * spin + (star * TURN) / 5;
        context.beginPath();
        context.arc(x + (radius + 3) * Math.cos(towards), y + (radius + 3) * Math.sin(towards), 2.5, 0, TURN);
        context.fill();
      }
    } else if (condition.statuses.includes('held')) {
      context.fillStyle = HELD;
      context.fillRect(x - radius - 3, y + radius * 0.5, 2 * radius + 6, 3);
    }
    if (condition.channel === undefined) continue;
    context.strokeStyle = COLOURS.cast;
    context.lineWidth = 2;
    strokePolygon(context, unit, 3, radius * 2 + 4, 3 * spin);
  }
}
