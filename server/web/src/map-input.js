/** @import { MapView } from './map-view.js' */
/** @import { Point } from './protocol.js' */
/** @import { Editor } from './editor.js' */
import { find } from './dom.js';

const ZOOM_STEP = 1.4;
const PAN_PIXELS = 80;
const NUDGE_PIXELS = 16;
const CLICK_PIXELS = 4;
/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };

/** @param {MouseEvent} event */
const pixelOf = (event) => ({ x: event.offsetX, y: event.offsetY });

/**
 * @param {Point} a
 * @param {Point} b
 */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * Mouse and touch: click to select, drag to pan or to move a unit, wheel or pinch to zoom.
 * @param {MapView} view
 * @param {Editor} editor
 */
export function listenToPointers(view, editor) {
  const { canvas, camera, match } = view;
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let press = { at: { x: 0, y: 0 }, unit: 0, movable: false, dragging: false };

  /** @param {number} unit */
  const hover = (unit) => {
    if (unit === view.hovered) return;
    view.hovered = unit;
    canvas.style.cursor = unit ? 'pointer' : '';
    view.invalidate();
  };

  canvas.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    const at = pixelOf(event);
    pointers.set(event.pointerId, at);
    const unit = view.unitAt(at, event.pointerType === 'touch' ? 14 : 5);
    // Where units are specks, a drag that starts on one was meant as a pan.
    const movable = match.isEditable && unit?.dead === false && (unit.radius > 4 || unit.id === match.selected);
    press = { at, unit: unit?.id ?? 0, movable: movable && pointers.size === 1, dragging: pointers.size > 1 };
  });

  canvas.addEventListener('pointermove', (event) => {
    const at = pixelOf(event);
    const before = pointers.get(event.pointerId);
    if (!before) return hover(view.unitAt(at, 5)?.id ?? 0);
    press.dragging ||= distance(at, press.at) > CLICK_PIXELS;
    if (!press.dragging) return;
    pointers.set(event.pointerId, at);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      camera.pan((at.x - before.x) / 2, (at.y - before.y) / 2);
      camera.zoom(Math.max(1, distance(at, other)) / Math.max(1, distance(before, other)), { x: (at.x + other.x) / 2, y: (at.y + other.y) / 2 });
    } else if (press.movable) {
      match.select(press.unit);
      view.held = { unit: press.unit, ...camera.toWorld(at) };
      view.invalidate();
      editor.place(press.unit, view.held);
    } else camera.pan(at.x - before.x, at.y - before.y);
  });

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!pointers.delete(event.pointerId)) return;
    if (!press.dragging && event.type === 'pointerup') match.select(press.unit);
    view.held = null;
  };
  canvas.addEventListener('pointerup', release);
  canvas.addEventListener('pointercancel', release);
  canvas.addEventListener('pointerleave', () => hover(0));

  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a trackpad comes as small wheel steps with Ctrl.
    camera.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), pixelOf(event));
  }, { passive: false });
}

/**
 * The map's keys, and its zoom buttons.
 * @param {MapView} view
 * @param {Editor} editor
 */
export function listenToKeys({ canvas, camera, match }, editor) {
  find('button', 'zoom-in').addEventListener('click', () => camera.zoom(ZOOM_STEP));
  find('button', 'zoom-out').addEventListener('click', () => camera.zoom(1 / ZOOM_STEP));
  /** @type {Record<string, string | undefined>} */
  const buttons = { '+': 'zoom-in', '=': 'zoom-in', '-': 'zoom-out', f: 'fit', F: 'fit', ' ': 'pause', '.': 'step' };

  canvas.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, button] = [ARROWS[event.key], buttons[event.key]];
    const unit = match.world.units.get(match.selected);
    if (arrow && event.shiftKey && unit && match.isEditable) {
      const stride = NUDGE_PIXELS / camera.scale;
      unit.jumpTo({ x: unit.x + arrow.x * stride, y: unit.y - arrow.y * stride });
      editor.place(unit.id, unit);
      camera.reveal(unit);
    } else if (arrow) camera.pan(-arrow.x * PAN_PIXELS, -arrow.y * PAN_PIXELS);
    else if (button) find('button', button).click();
    else if (event.key === 'Escape') match.select(0);
    else return;
    event.preventDefault();
  });
}
