/** @import { Scene } from './map-view.js' */
/** @import { Effect, Unit } from '../state/world.js' */
import { familyColour } from '../state/names.js';
import { setNotice } from '../controls/notices.js';
import { FADE_MS } from '../state/world.js';

const TURN = 2 * Math.PI;
// Past these counts, ranges would be slow to draw and would hide the units.
const MOST_FILLED_RANGES = 24;
const MOST_RANGES = 150;
const PASSED_OVER = '#ff8f80';

/** @type {Map<string, HTMLCanvasElement>} */
const glows = new Map();

/** @param {string} colour */
function glowOf(colour) {
  let sprite = glows.get(colour);
  if (sprite) return sprite;
  sprite = Object.assign(document.createElement('canvas'), { width: 64, height: 64 });
  const context = /** @type {CanvasRenderingContext2D} */ (sprite.getContext('2d'));
  const gradient = context.createRadialGradient(32, 32, 10, 32, 32, 32);
  gradient.addColorStop(0, `${colour}d0`);
  gradient.addColorStop(0.45, `${colour}50`);
  gradient.addColorStop(1, `${colour}00`);
  context.fillStyle = gradient;
  context.fillRect(0, 0, 64, 64);
  glows.set(colour, sprite);
  return sprite;
}

/**
 * @param {Effect} effect
 * @param {number} now
 */
function strengthOf({ born, ended }, now) {
  return Math.max(0, Math.min(1, (now - born) / FADE_MS, 1 - (now - ended) / FADE_MS));
}

/**
 * @param {Scene} scene
 * @returns {Set<string>} The abilities whose ranges touch the view.
 */
export function drawRanges({ context, camera, match, providers }) {
  /** @type {{unit: Unit, ability: string, radius: number}[]} */
  const ranges = [];
  for (const unit of providers) {
    const gap = Math.hypot(
      Math.max(0, -unit.screenX, unit.screenX - camera.width),
      Math.max(0, -unit.screenY, unit.screenY - camera.height),
    );
    for (const held of unit.provides) {
      const radius = (match.names.rank(held)?.area ?? 0) * camera.scale;
      if (radius > gap) ranges.push({ unit, radius, ability: held.ability });
    }
  }
  setNotice(
    'ranges',
    ranges.length > MOST_RANGES &&
      `Over ${MOST_RANGES} aura circles are in view, so only the selected unit's are drawn. Zoom in.`,
  );
  const marked = match.markedReach?.ability;
  for (const { unit, ability, radius } of ranges) {
    if (unit.id !== match.selected && ranges.length > MOST_RANGES) continue;
    const selected = unit.id === match.selected && ability === marked;
    const active = unit.flags === 0;
    context.fillStyle = context.strokeStyle = match.names.colour(ability);
    context.beginPath();
    context.arc(unit.screenX, unit.screenY, radius, 0, TURN);
    if (active && radius < camera.width && (selected || (!marked && ranges.length <= MOST_FILLED_RANGES))) {
      context.globalAlpha = selected ? 0.1 : 0.05;
      context.fill();
    }
    context.globalAlpha = selected ? 0.85 : active && !marked ? 0.42 : 0.16;
    context.lineWidth = selected ? 1.5 : 1;
    context.stroke();
  }
  context.globalAlpha = 1;
  return new Set(ranges.map(({ ability }) => ability));
}

/**
 * Rings round the units in the selected aura's circle: whole where it applies, dotted where a stronger one wins,
 * and struck through where it passes over.
 * @param {Scene} scene
 */
export function drawReach({ context, match, crowded }) {
  const reach = match.markedReach;
  if (!reach) return;
  /**
   * @param {number[]} ids
   * @param {string} colour
   * @param {'whole' | 'dotted' | 'struck'} form
   */
  const ring = (ids, colour, form) => {
    context.strokeStyle = colour;
    context.lineWidth = crowded || form === 'struck' ? 1.25 : 2;
    context.setLineDash(form === 'dotted' ? [2, 3] : []);
    context.beginPath();
    for (const id of ids) {
      const unit = match.world.units.get(id);
      if (!unit) continue;
      const [x, y, radius] = [unit.screenX, unit.screenY, unit.radius * 1.2 + (crowded ? 1 : 4.5)];
      context.moveTo(x + radius, y);
      context.arc(x, y, radius, 0, TURN);
      if (form !== 'struck') continue;
      context.moveTo(x - radius * Math.SQRT1_2, y + radius * Math.SQRT1_2);
      context.lineTo(x + radius * Math.SQRT1_2, y - radius * Math.SQRT1_2);
    }
    context.stroke();
  };
  const beaten = new Set(reach.beaten);
  ring(
    reach.passed_over.flatMap(({ units }) => units).filter((id) => id !== match.selected),
    PASSED_OVER,
    'struck',
  );
  ring(reach.beaten, match.names.colour(reach.ability), 'dotted');
  ring(
    reach.units.filter((id) => !beaten.has(id)),
    match.names.colour(reach.ability),
    'whole',
  );
}

/**
 * A glow under each recipient, and a turning rune under each source.
 * @param {Scene} scene
 */
export function drawEffects({ context, visible, now, spin }) {
  for (const { effects, screenX: x, screenY: y, radius } of visible) {
    let runes = 0;
    for (const effect of effects) {
      const strength = strengthOf(effect, now);
      if (strength === 0) continue;
      const colour = familyColour(effect.family);
      context.globalAlpha = strength;
      if (effect.source) {
        drawRune(context, x, y, radius * 1.5 + 3 + 4 * runes, runes % 2 ? -spin : spin, colour);
        runes++;
      } else {
        const reach = radius * 2.7;
        context.drawImage(glowOf(colour), x - reach, y - reach, 2 * reach, 2 * reach);
      }
    }
  }
  context.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {number} angle
 * @param {string} colour
 */
function drawRune(context, x, y, radius, angle, colour) {
  const arcs = 6;
  context.strokeStyle = colour;
  context.lineWidth = 2;
  context.setLineDash([(0.68 * TURN * radius) / arcs, (0.32 * TURN * radius) / arcs]);
  context.beginPath();
  context.arc(x, y, radius, angle, angle + TURN);
  context.stroke();
  context.setLineDash([]);
}

/**
 * Threads from the selected unit to the providers whose auras it has.
 * @param {Scene} scene
 */
export function drawLinks({ context, match }) {
  const unit = match.world.units.get(match.selected);
  if (!unit) return;
  context.lineWidth = 1.25;
  context.setLineDash([2, 4]);
  for (const aura of match.inspected?.auras ?? []) {
    const provider = match.world.units.get(aura.provider);
    if (!provider) continue;
    context.strokeStyle = familyColour(aura.family);
    context.beginPath();
    context.moveTo(unit.screenX, unit.screenY);
    context.lineTo(provider.screenX, provider.screenY);
    context.stroke();
  }
  context.setLineDash([]);
}
