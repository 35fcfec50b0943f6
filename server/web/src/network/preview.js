/** @import { Match } from '../state/match.js' */
/** @import { Subscription } from './subscription.js' */
import { setNotice } from '../controls/notices.js';
import { listUnits } from '../state/roster.js';
import { coalesced, poll } from '../helpers/tasks.js';

/**
 * A command counts at once, and only the next frame tells of it. So while no ticks are played, this asks how
 * the units in view stand, whoever has changed them.
 * @param {Match} match
 * @param {Subscription} subscription
 */
export function previewWhileHalted(match, subscription) {
  const { connection, world } = match;
  let isAhead = false;

  const refresh = coalesced(async () => {
    const [{ region }, { tick }] = [subscription, world];
    if (!match.isHalted || match.status?.replay || !region) return;
    const [list, seen] = await Promise.all([
      // A map's scenery comes with the commands of tick 0.
      listUnits(connection, { region, providers: true, scenery: tick === 0 && world.scenery.size === 0 }),
      connection.ask({ query: { observe: { region } } }, 'observation'),
    ]);
    if (tick !== world.tick || region !== subscription.region) return;
    isAhead = world.preview(list, seen) || isAhead;
    setNotice('preview', isAhead && 'Buffs and art follow when ticks are played.');
    match.previewed.emit();
  }, 50);

  match.frameComing.listen(() => {
    // Frames build on what they have told, and know nothing of the preview.
    if (isAhead) subscription.renew();
    isAhead = false;
    setNotice('preview', false);
  });
  for (const signal of [match.edited, match.snapshotTaken]) signal.listen(refresh);
  poll(refresh, () => 700 + world.units.size / 2);
}
