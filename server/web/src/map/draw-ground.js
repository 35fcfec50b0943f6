/** @import { Camera } from './camera.js' */
/** @import { World } from '../state/world.js' */
import { BLIGHT_CELL } from '../network/protocol.js';

const TREE_RADIUS = 56;
const LEAST_GRID_PIXELS = 56;

/**
 * What seldom changes: the grid, blight and scenery.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {World} world
 */
export function drawGround(context, camera, world) {
  drawBlight(context, camera, world);
  drawGrid(context, camera);
  drawScenery(context, camera, world);
}

/** @type {typeof drawGround} */
function drawBlight(context, camera, { blight }) {
  context.fillStyle = '#2b2136';
  for (const { row, first, last } of blight) {
    // Whole pixels, or seams would show between rows.
    const [left, right] = [first - 0.5, last + 0.5].map((column) => Math.round(camera.screenX(column * BLIGHT_CELL)));
    const [top, bottom] = [row + 0.5, row - 0.5].map((edge) => Math.round(camera.screenY(edge * BLIGHT_CELL)));
    context.fillRect(left, top, right - left, bottom - top);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 */
function drawGrid(context, camera) {
  const step = 2 ** Math.ceil(Math.log2(LEAST_GRID_PIXELS / camera.scale));
  const { min_x, min_y, max_x, max_y } = camera.view;
  context.fillStyle = '#ffffff08';
  for (let x = Math.ceil(min_x / step) * step; x < max_x; x += step)
    context.fillRect(Math.round(camera.screenX(x)), 0, 1, camera.height);
  for (let y = Math.ceil(min_y / step) * step; y < max_y; y += step)
    context.fillRect(0, Math.round(camera.screenY(y)), camera.width, 1);
}

/** @type {typeof drawGround} */
function drawScenery(context, camera, { scenery }) {
  const radius = Math.max(0.75, TREE_RADIUS * camera.scale);
  context.fillStyle = '#2c4a3c';
  for (const piece of scenery.values()) {
    const [x, y] = [camera.screenX(piece.x), camera.screenY(piece.y)];
    if (x < -radius || y < -radius || x > camera.width + radius || y > camera.height + radius) continue;
    if (radius < 3) {
      context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      continue;
    }
    context.beginPath();
    context.moveTo(x, y - radius * 1.15);
    context.lineTo(x + radius, y + radius * 0.85);
    context.lineTo(x - radius, y + radius * 0.85);
    context.fill();
  }
}
