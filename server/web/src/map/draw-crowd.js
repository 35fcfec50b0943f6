/** @import { Scene } from './map-view.js' */
/** @import { Unit } from '../state/world.js' */
import { familyColour } from '../state/names.js';

const EFFECT_ALPHA = 56;
const FAINT_ALPHA = 77;

const sheet = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));
let image = new ImageData(1, 1);
let pixels = new Uint32Array(image.data.buffer);

/**
 * @param {string} colour As #rrggbb.
 * @param {number} alpha From 0 to 255.
 */
function pixelOf(colour, alpha) {
  const rgb = parseInt(colour.slice(1), 16);
  return new Uint32Array(Uint8Array.of(rgb >> 16, rgb >> 8, rgb, alpha).buffer)[0];
}

/**
 * @param {Unit} unit
 * @param {number} half Half the square's side, in whole pixels.
 * @param {number} pixel
 */
function fillSquare({ screenX, screenY }, half, pixel) {
  const [x, y] = [Math.round(screenX), Math.round(screenY)];
  const { width, height } = image;
  const left = Math.max(0, x - half);
  const right = Math.min(width, x + half);
  const bottom = Math.min(height, y + half);
  for (let row = Math.max(0, y - half); row < bottom; row++) {
    for (let at = row * width + left, end = row * width + right; at < end; at++) pixels[at] = pixel;
  }
}

/**
 * A crowd is plain squares, and a unit's first effect is a faint border. They are written straight into pixels, which
 * is far cheaper than a call to the canvas for each.
 * @param {Scene} scene
 */
export function drawCrowd({ context, camera: { width, height }, match: { names }, visible }) {
  if (image.width !== width || image.height !== height) {
    image = new ImageData(width, height);
    pixels = new Uint32Array(image.data.buffer);
    Object.assign(sheet.canvas, { width, height });
  }
  pixels.fill(0);

  /** @type {Record<string, number>} */
  const borders = {};
  for (const unit of visible) {
    const family = unit.effects.find(({ ended }) => ended === Infinity)?.family;
    if (family) fillSquare(unit, unit.radius + 1, (borders[family] ??= pixelOf(familyColour(family), EFFECT_ALPHA)));
  }
  // The faint come first, so that they cover no other.
  for (const isFaint of [true, false]) {
    /** @type {number[]} */
    const colours = [];
    for (const unit of visible) {
      if ((unit.dead || unit.flags !== 0) !== isFaint) continue;
      colours[unit.owner] ??= pixelOf(names.playerColour(unit.owner), isFaint ? FAINT_ALPHA : 255);
      fillSquare(unit, unit.radius, colours[unit.owner]);
    }
  }

  sheet.putImageData(image, 0, 0);
  context.imageSmoothingEnabled = false;
  context.drawImage(sheet.canvas, 0, 0);
  context.imageSmoothingEnabled = true;
}
