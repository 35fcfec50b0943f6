/** @import { Point, Region } from '../network/protocol.js' */
import { Signal } from '../helpers/signal.js';

const LEAST_SCALE = 0.0002;
const MOST_SCALE = 2;
const MOST_FITTED_SCALE = 0.35;
const FIT_PADDING = 100;
// Room for a unit's bars and name.
const FIT_PADDING_PIXELS = 22;
const LEAST_REVEALED_SCALE = 0.12;

/**
 * @param {Region} region
 * @param {number} margin
 * @returns {Region}
 */
export function grown({ min_x, min_y, max_x, max_y }, margin) {
  return { min_x: min_x - margin, min_y: min_y - margin, max_x: max_x + margin, max_y: max_y + margin };
}

/**
 * @param {Region} outer
 * @param {Region} inner
 */
export function contains(outer, inner) {
  return (
    outer.min_x <= inner.min_x && outer.min_y <= inner.min_y && outer.max_x >= inner.max_x && outer.max_y >= inner.max_y
  );
}

/** Maps game units, with north up, to the canvas's CSS pixels. */
export class Camera {
  x = 0;
  y = 0;
  /** Pixels for each game unit. */
  scale = 0.2;
  width = 1;
  height = 1;
  moved = new Signal();
  /** @type {Region | null} Kept in view through resizes, until the user moves. */
  #fitted = null;

  /** @returns {Region} */
  get view() {
    const [across, down] = [this.width / 2 / this.scale, this.height / 2 / this.scale];
    return { min_x: this.x - across, min_y: this.y - down, max_x: this.x + across, max_y: this.y + down };
  }

  get isFitted() {
    return this.#fitted !== null;
  }

  /** How many game units the shorter side shows. */
  get span() {
    return Math.min(this.width, this.height) / this.scale;
  }

  /** @param {number} x */
  screenX(x) {
    return (x - this.x) * this.scale + this.width / 2;
  }

  /** @param {number} y */
  screenY(y) {
    return (this.y - y) * this.scale + this.height / 2;
  }

  /** @param {Point} pixel */
  toWorld({ x, y }) {
    return { x: this.x + (x - this.width / 2) / this.scale, y: this.y - (y - this.height / 2) / this.scale };
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.width = Math.max(width, 1);
    this.height = Math.max(height, 1);
    if (this.#fitted) this.#frame(this.#fitted);
    this.moved.emit();
  }

  /** @param {Point} point */
  centreOn({ x, y }) {
    this.x = x;
    this.y = y;
    this.#fitted = null;
    this.moved.emit();
  }

  /**
   * Slides the map by so many pixels.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.centreOn({ x: this.x - right / this.scale, y: this.y + down / this.scale });
  }

  /**
   * @param {number} factor
   * @param {Point} pixel Stays over the same ground.
   */
  zoom(factor, pixel = { x: this.width / 2, y: this.height / 2 }) {
    const anchor = this.toWorld(pixel);
    this.scale = Math.max(LEAST_SCALE, Math.min(MOST_SCALE, this.scale * factor));
    this.pan(pixel.x - this.screenX(anchor.x), pixel.y - this.screenY(anchor.y));
  }

  /** @param {Point & {span: number}} view */
  show(view) {
    this.scale = Math.max(LEAST_SCALE, Math.min(MOST_SCALE, Math.min(this.width, this.height) / view.span));
    this.centreOn(view);
  }

  /**
   * Puts a unit in the middle, near enough to tell it from its neighbours.
   * @param {Point} point
   * @param {number} [radius] Of a circle round it that should fill the view.
   */
  reveal({ x, y }, radius) {
    const side = Math.min(this.width, this.height);
    const span = radius
      ? (2.2 * radius * side) / Math.max(1, side - FIT_PADDING_PIXELS)
      : Math.min(this.span, side / LEAST_REVEALED_SCALE);
    this.show({ x, y, span: radius ? Math.max(span, side / MOST_FITTED_SCALE) : span });
  }

  /** @param {Point[]} points */
  fit(points) {
    const [{ x, y } = { x: 0, y: 0 }] = points;
    const bounds = { min_x: x, min_y: y, max_x: x, max_y: y };
    for (const point of points) {
      bounds.min_x = Math.min(bounds.min_x, point.x);
      bounds.min_y = Math.min(bounds.min_y, point.y);
      bounds.max_x = Math.max(bounds.max_x, point.x);
      bounds.max_y = Math.max(bounds.max_y, point.y);
    }
    this.#fitted = grown(bounds, FIT_PADDING);
    this.#frame(this.#fitted);
    this.moved.emit();
  }

  /** @param {Region} region */
  #frame({ min_x, min_y, max_x, max_y }) {
    this.x = (min_x + max_x) / 2;
    this.y = (min_y + max_y) / 2;
    const [across, down] = [this.width, this.height].map((side) => Math.max(side / 2, side - 2 * FIT_PADDING_PIXELS));
    this.scale = Math.min(MOST_FITTED_SCALE, across / (max_x - min_x), down / (max_y - min_y));
  }
}
