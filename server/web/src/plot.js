import { freshContext } from './dom.js';

/** @typedef {{seconds: number, life: number, mana: number}} Sample Life and mana are shares of their maxima, or NaN. */

const SPAN_SECONDS = 30;
const INSET = { top: 8, right: 8, bottom: 18, left: 36 };

/** Life and mana over the last half minute of game time. */
export class Plot {
  /** @type {Sample[]} */
  #samples = [];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  clear() {
    this.#samples = [];
  }

  /** @param {Sample} sample */
  add(sample) {
    this.#samples = this.#samples.filter(({ seconds }) => seconds < sample.seconds && seconds >= sample.seconds - SPAN_SECONDS);
    this.#samples.push(sample);
  }

  draw() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const last = this.#samples.at(-1);
    if (width === 0 || !last) return;
    const context = freshContext(this.canvas, { width, height });
    const across = width - INSET.left - INSET.right;
    /** @param {number} seconds */
    const xOf = (seconds) => INSET.left + across * (1 - (last.seconds - seconds) / SPAN_SECONDS);
    /** @param {number} share */
    const yOf = (share) => INSET.top + (height - INSET.top - INSET.bottom) * (1 - share);

    context.font = '10px Inter, system-ui, sans-serif';
    context.textAlign = 'right';
    for (const share of [0, 0.5, 1]) {
      context.fillStyle = '#ffffff12';
      context.fillRect(INSET.left, Math.round(yOf(share)), across, 1);
      context.fillStyle = '#93a0b0';
      context.fillText(`${share * 100}%`, INSET.left - 4, yOf(share) + 4);
    }
    context.fillText('now', INSET.left + across, height - 5);
    context.textAlign = 'left';
    context.fillText(`${SPAN_SECONDS} s ago`, INSET.left, height - 5);

    context.lineWidth = 1.75;
    context.lineJoin = 'round';
    for (const [pool, colour] of /** @type {const} */ ([['mana', '#6aaeff'], ['life', '#6fdc8c']])) {
      context.strokeStyle = context.fillStyle = colour;
      context.beginPath();
      for (const sample of this.#samples) context.lineTo(xOf(sample.seconds), yOf(sample[pool]));
      context.stroke();
      context.beginPath();
      context.arc(xOf(last.seconds), yOf(last[pool]), 2.5, 0, 2 * Math.PI);
      context.fill();
    }
  }
}
