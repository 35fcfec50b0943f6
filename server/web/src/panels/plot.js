/** @import { Match } from '../state/match.js' */
import { find, freshContext } from '../helpers/dom.js';

/** @typedef {{seconds: number, life: number, mana: number}} Sample Life and mana are shares of their maxima, or NaN. */

export const SPAN_SECONDS = 30;
const INSET = { top: 8, right: 8, bottom: 18, left: 36 };

/** The selected unit's life and mana over the last half minute of game time. */
export class Plot {
  /** @type {Sample[]} */
  #samples = [];
  #unit = 0;
  canvas = find('canvas', 'plot');

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    match.jumped.listen(() => (this.#samples = []));
    for (const signal of [match.ticked, match.pastTicked]) signal.listen(() => this.#sample());
    match.inspectionChanged.listen(() => {
      this.#sample();
      this.draw();
    });
  }

  /** The game time that it has samples for. */
  get span() {
    return { from: this.#samples.at(0)?.seconds, to: this.#samples.at(-1)?.seconds };
  }

  #sample() {
    const { past, selected, inspected, frametimeMs } = this.match;
    const world = past ?? this.match.world;
    if (selected !== this.#unit) [this.#unit, this.#samples] = [selected, []];
    // Frames have it at every tick, but only while it is in view.
    const unit =
      world.units.get(selected) ??
      (!past && inspected && { ...inspected, maxLife: inspected.max_life, maxMana: inspected.max_mana });
    if (!unit) return;
    const now = (world.tick * frametimeMs) / 1000;
    this.#samples = this.#samples.filter(({ seconds }) => seconds < now && seconds >= now - SPAN_SECONDS);
    this.#samples.push({ seconds: now, life: unit.life / unit.maxLife, mana: unit.mana / unit.maxMana });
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
    for (const [pool, colour] of /** @type {const} */ ([
      ['mana', '#6aaeff'],
      ['life', '#6fdc8c'],
    ])) {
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
