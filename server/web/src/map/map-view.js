/** @import { Camera } from './camera.js' */
/** @import { Match } from '../state/match.js' */
/** @import { Point } from '../network/protocol.js' */
/** @import { Unit } from '../state/world.js' */
import { find, freshContext, make, setChildren, swatch } from '../helpers/dom.js';
import { drawEffects, drawLinks, drawRanges, drawReach } from './draw-auras.js';
import { Conditions } from '../network/conditions.js';
import { drawConditions, drawMarks } from './draw-fights.js';
import { Marks } from '../state/marks.js';
import { drawCrowd } from './draw-crowd.js';
import { drawGround } from './draw-ground.js';
import { drawLabels, drawUnits } from './draw-units.js';
import { setNotice } from '../controls/notices.js';
import { Signal } from '../helpers/signal.js';
import { FADE_MS } from '../state/world.js';

/**
 * What one picture is drawn from.
 * @typedef {object} Scene
 * @property {CanvasRenderingContext2D} context
 * @property {Camera} camera
 * @property {Match} match
 * @property {Marks} marks
 * @property {Conditions} conditions
 * @property {Unit[]} visible
 * @property {Unit[]} providers In view or not.
 * @property {Unit | undefined} hovered
 * @property {boolean} crowded Too many are in view to draw them in detail.
 * @property {number} now
 * @property {number} spin The runes' angle.
 */

const UNIT_RADIUS = 36;
const MOST_DETAILED = 800;
const MOST_ENLARGED = 40;
const SCENERY_PIXELS = 14;
const SCENERY_RADIUS = 64;
const OVERDRAW = 50;
const RADIANS_A_MS = 0.0006;
const stillness = matchMedia('(prefers-reduced-motion: reduce)');

/** Draws the map whenever something on it has changed, and finds the unit under a pointer. */
export class MapView {
  canvas = find('canvas', 'map');
  /** @type {(Point & {unit: number}) | null} A unit that is being dragged. It is drawn at the pointer. */
  held = null;
  hovered = 0;
  unitClicked = new Signal();

  #ground = find('canvas', 'ground');
  #groundVersion = -1;
  #stale = true;
  #spin = 0;
  #drawnAt = 0;
  #legend = '';
  /** @type {Unit[]} */
  #visible = [];

  /**
   * @param {Match} match
   * @param {Camera} camera
   */
  constructor(match, camera) {
    this.match = match;
    this.camera = camera;
    this.marks = new Marks(match);
    this.conditions = new Conditions(match, camera, () => this.#visible.length <= MOST_DETAILED);
    this.conditions.changed.listen(() => this.invalidate());
    camera.moved.listen(() => (this.#groundVersion = -1));
    match.inspectionChanged.listen(() => this.invalidate());
    match.selectionChanged.listen(() => this.invalidate());
    match.restarted.listen(() => {
      this.#legend = '';
      this.invalidate();
    });
    camera.resize(this.canvas.clientWidth, this.canvas.clientHeight);
    new ResizeObserver(() => camera.resize(this.canvas.clientWidth, this.canvas.clientHeight)).observe(this.canvas);
    this.#animate();
  }

  invalidate() {
    this.#stale = true;
  }

  /**
   * @param {Point} pixel
   * @param {number} slack How many pixels a pointer may miss by.
   */
  unitAt({ x, y }, slack) {
    let nearest;
    for (const unit of this.#visible) {
      const gap = Math.hypot(unit.screenX - x, unit.screenY - y) - unit.radius;
      if (gap <= slack) [nearest, slack] = [unit, gap];
    }
    return nearest;
  }

  /**
   * @param {Point} pixel
   * @returns {number} The id of the scenery there, or 0.
   */
  sceneryAt(pixel) {
    const at = this.camera.toWorld(pixel);
    let [nearest, least] = [0, Math.max(SCENERY_RADIUS, SCENERY_PIXELS / this.camera.scale)];
    for (const [id, { x, y }] of this.match.world.scenery) {
      const gap = Math.hypot(x - at.x, y - at.y);
      if (gap <= least) [nearest, least] = [id, gap];
    }
    return nearest;
  }

  #animate() {
    requestAnimationFrame(() => this.#animate());
    const { world, isCatchingUp } = this.match;
    if (isCatchingUp) return;
    if (this.#groundVersion !== world.groundVersion) {
      this.#groundVersion = world.groundVersion;
      drawGround(freshContext(this.#ground, this.camera), this.camera, world);
      this.#stale = true;
    }
    if (this.#stale || this.#drawnAt < world.changedAt + Math.max(FADE_MS, world.stride.wallMs))
      this.#draw(performance.now());
  }

  /** @param {number} now */
  #draw(now) {
    const { match, camera } = this;
    if (!match.isHalted && !stillness.matches) this.#spin += Math.min(now - this.#drawnAt, 100) * RADIANS_A_MS;
    this.#drawnAt = now;
    this.#stale = false;
    const context = freshContext(this.canvas, camera);
    /** @type {Scene} */
    const scene = {
      context,
      camera,
      match,
      marks: this.marks,
      conditions: this.conditions,
      now,
      spin: this.#spin,
      hovered: match.world.units.get(this.hovered),
      ...this.#layOut(now),
    };
    this.#showLegend(drawRanges(scene));
    drawLinks(scene);
    if (scene.crowded) drawCrowd(scene);
    else {
      drawEffects(scene);
      drawUnits(scene);
    }
    drawReach(scene);
    drawConditions(scene);
    setNotice(
      'crowd',
      scene.crowded && 'So many units are in view that their bars, names, runes and stuns are left out. Zoom in.',
    );
    drawLabels(scene);
    drawMarks(scene);
  }

  /** @param {number} now */
  #layOut(now) {
    const { camera, held } = this;
    const { world, names } = this.match;
    const visible = [];
    const providers = [];
    for (const unit of world.units.values()) {
      const progress = world.progress(unit, now);
      const x = (unit.screenX = camera.screenX(
        unit.id === held?.unit ? held.x : unit.fromX + (unit.x - unit.fromX) * progress,
      ));
      const y = (unit.screenY = camera.screenY(
        unit.id === held?.unit ? held.y : unit.fromY + (unit.y - unit.fromY) * progress,
      ));
      if (unit.provides.length > 0 && !unit.dead) providers.push(unit);
      if (x > -OVERDRAW && y > -OVERDRAW && x < camera.width + OVERDRAW && y < camera.height + OVERDRAW)
        visible.push(unit);
    }
    const crowded = visible.length > MOST_DETAILED;
    const radius = Math.min(22, UNIT_RADIUS * camera.scale);
    const leastRadius = visible.length <= MOST_ENLARGED ? 4.5 : 3;
    for (const unit of visible) {
      const type = crowded ? undefined : names.types.get(unit.type);
      unit.radius = crowded
        ? Math.max(1, Math.round(radius * 0.8))
        : Math.max(leastRadius, radius) * (type?.hero || type?.structure ? 1.4 : 1);
    }
    this.#visible = visible;
    return { visible, providers, crowded };
  }

  /** @param {Set<string>} abilities */
  #showLegend(abilities) {
    const key = [...abilities].sort().join();
    if (key === this.#legend) return;
    this.#legend = key;
    const { names } = this.match;
    const entries = new Map([...abilities].map((id) => [names.ability(id) + names.colour(id), id]));
    const shown = [...entries].sort(([left], [right]) => left.localeCompare(right));
    setChildren(
      find('ul', 'legend'),
      shown.map(([, id]) => make('li', '', swatch(names.colour(id)), names.ability(id))),
    );
  }
}
