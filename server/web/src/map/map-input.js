/** @import { MapView } from './map-view.js' */
/** @import { Point } from '../network/protocol.js' */
/** @import { Editor } from '../network/editor.js' */
import { find } from '../helpers/dom.js';

const ZOOM_STEP = 1.4;
const PAN_PIXELS = 80;
const NUDGE_PIXELS = 16;
const CLICK_PIXELS = 8;
const DOUBLE_CLICK_MS = 400;
/** @type {Record<string, Point | undefined>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @param {MouseEvent} event */
const pixelOf = (event) => ({ x: event.offsetX, y: event.offsetY });

/**
 * @param {Point} a
 * @param {Point} b
 */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * Mouse and touch: click to select, drag to pan, wheel or pinch to zoom. None of these changes the match. A click
 * does so only while a command waits for it, and a drag only with Shift held.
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
    canvas.classList.toggle('over-unit', unit !== 0);
    view.invalidate();
  };

  canvas.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    const at = pixelOf(event);
    pointers.set(event.pointerId, at);
    const unit = view.unitAt(at, event.pointerType === 'touch' ? 14 : 5);
    const movable = event.shiftKey && match.isEditable && unit?.dead === false;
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
      camera.zoom(Math.max(1, distance(at, other)) / Math.max(1, distance(before, other)), {
        x: (at.x + other.x) / 2,
        y: (at.y + other.y) / 2,
      });
    } else if (press.movable) {
      match.select(press.unit);
      view.held = { unit: press.unit, ...camera.toWorld(at) };
      view.invalidate();
    } else camera.pan(at.x - before.x, at.y - before.y);
  });

  let pickedAt = -Infinity;
  /** @param {number} now */
  const click = (now) => {
    const target = press.unit || (editor.aim?.takesTrees ? view.sceneryAt(press.at) : 0);
    if (editor.pick(camera.toWorld(press.at), target)) pickedAt = now;
    // The second half of a double click must not drop the selection that has just been given an order.
    if (now - pickedAt < DOUBLE_CLICK_MS) return;
    match.select(press.unit);
    if (press.unit) view.unitClicked.emit();
  };

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!pointers.delete(event.pointerId)) return;
    if (event.type === 'pointerup' && view.held) editor.place(view.held.unit, view.held);
    else if (event.type === 'pointerup' && !press.dragging) click(event.timeStamp);
    view.held = null;
    view.invalidate();
  };
  canvas.addEventListener('pointerup', release);
  canvas.addEventListener('pointercancel', release);
  editor.changed.listen(() => canvas.classList.toggle('aiming', editor.aim !== null));
  canvas.addEventListener('pointerleave', () => hover(0));

  canvas.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a trackpad comes as small wheel steps with Ctrl.
      camera.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), pixelOf(event));
    },
    { passive: false },
  );
}

/**
 * The map's keys, and its zoom buttons. The keys work wherever they have no other use.
 * @param {MapView} view
 * @param {Editor} editor
 */
export function listenToKeys({ canvas, camera, match }, editor) {
  find('button', 'zoom-in').addEventListener('click', () => camera.zoom(ZOOM_STEP));
  find('button', 'zoom-out').addEventListener('click', () => camera.zoom(1 / ZOOM_STEP));
  /** @type {Record<string, string | undefined>} */
  const buttons = {
    '+': 'zoom-in',
    '=': 'zoom-in',
    '-': 'zoom-out',
    f: 'fit',
    F: 'fit',
    a: 'attack',
    A: 'attack',
    m: 'move',
    M: 'move',
    '.': 'step',
  };

  document.addEventListener('keydown', (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || !(target instanceof Element))
      return;
    if (key === 'Escape' && editor.aim) return editor.setAim(null);
    if (target.closest('input:not([type="checkbox"]), select, dialog')) return;
    const isOnMap = target === canvas || target === document.body;
    const arrow = isOnMap || target.closest('main button') ? ARROWS[key] : undefined;
    const button = key === ' ' && isOnMap ? 'pause' : buttons[key];
    const unit = match.world.units.get(match.selected);
    if (arrow && event.shiftKey && unit && match.isEditable) {
      const stride = NUDGE_PIXELS / camera.scale;
      editor.place(unit.id, { x: unit.x + arrow.x * stride, y: unit.y - arrow.y * stride });
    } else if (arrow) camera.pan(-arrow.x * PAN_PIXELS, -arrow.y * PAN_PIXELS);
    else if (button) find('button', button).click();
    else if (key === 'Enter' && isOnMap) editor.pick(camera, 0);
    else if (key === 'Escape') match.select(0);
    else return;
    event.preventDefault();
  });
}
