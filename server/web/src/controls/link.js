/** @import { Camera } from '../map/camera.js' */
/** @import { Match } from '../state/match.js' */
import { coalesced } from '../helpers/tasks.js';

// Browsers limit how often a page may change its address.
const REST_MS = 400;

/**
 * What the page's address asks for: `?match=NAME` or `?replay=NAME&tick=T`, with `view=X,Y,SPAN`, `unit=ID` and
 * `aura=ID`. What makes no sense is left out.
 * @param {string} search
 */
export function readLink(search) {
  const query = new URLSearchParams(search);
  /** @param {string} name */
  const whole = (name) =>
    /^\d{1,10}$/.test(query.get(name) ?? '') && Number(query.get(name)) < 2 ** 32 ? Number(query.get(name)) : undefined;
  const [x, y, span] = (query.get('view') ?? '').split(',').map(Number);
  return {
    match: query.get('match') ?? '',
    replay: query.get('replay') ?? '',
    tick: whole('tick'),
    view: Math.abs(x) <= 1e7 && Math.abs(y) <= 1e7 && span > 0 ? { x, y, span } : undefined,
    unit: whole('unit') ?? 0,
    aura: query.get('aura') ?? '',
  };
}

/**
 * Keeps the view and the selection in the address, so that a reload or a copied link shows the same.
 * @param {Match} match
 * @param {Camera} camera
 */
export function keepLink(match, camera) {
  const write = coalesced(async () => {
    if (!match.status || match.isCatchingUp) return;
    const query = new URLSearchParams(location.search);
    const wanted = {
      tick: match.isOwnReplay && match.isHalted && match.world.tick,
      view: !camera.isFitted && [camera.x, camera.y, camera.span].map(Math.round).join(),
      unit: match.selected,
      aura: match.selected && match.chosenAura,
    };
    for (const [name, value] of Object.entries(wanted)) {
      if (value || (name === 'tick' && value === 0)) query.set(name, String(value));
      else query.delete(name);
    }
    const search = query.size > 0 ? `?${query.toString().replaceAll('%2C', ',')}` : '';
    if (search !== location.search) history.replaceState(null, '', location.pathname + search);
  }, REST_MS);
  for (const signal of [camera.moved, match.selectionChanged, match.statusChanged, match.ticked]) signal.listen(write);
}
