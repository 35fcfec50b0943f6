import { AuraList } from './panels/aura-list.js';
import { Camera } from './map/camera.js';
import { setUpCaption } from './controls/caption.js';
import { Connection } from './network/connection.js';
import { find } from './helpers/dom.js';
import { Editor } from './network/editor.js';
import { Entrance } from './network/entrance.js';
import { EventLog } from './panels/event-log.js';
import { Finder } from './panels/finder.js';
import { setUpInspector } from './panels/inspector.js';
import { keepLink, readLink } from './controls/link.js';
import { listenToKeys, listenToPointers } from './map/map-input.js';
import { MapView } from './map/map-view.js';
import { Match } from './state/match.js';
import { setUpMeter } from './panels/meter.js';
import { Orders } from './panels/orders.js';
import { setUpPlayback } from './controls/playback.js';
import { Plot } from './panels/plot.js';
import { previewWhileHalted } from './network/preview.js';
import { setUpReachPanel } from './panels/reach-panel.js';
import { listUnits, Roster } from './state/roster.js';
import { setUpSandbox } from './panels/sandbox.js';
import { Subscription } from './network/subscription.js';
import { setUpTabs, showTab } from './panels/tabs.js';
import { setUpTerms } from './panels/terms.js';
import { coalesced, reportAction } from './helpers/tasks.js';
import { UnitList } from './panels/unit-list.js';

const link = readLink(location.search);
const connection = new Connection();
// Exported for the tests, and for the browser's console.
export const match = new Match(connection);
export const camera = new Camera();
export const plot = new Plot(match);
const subscription = new Subscription(match, camera);
const roster = new Roster(match);
const editor = new Editor(match);
const finder = new Finder(editor, camera);
const view = new MapView(match, camera);
const seeker = setUpPlayback(match, subscription);

previewWhileHalted(match, subscription);
listenToPointers(view, editor);
listenToKeys(view, editor);
setUpCaption();
setUpTabs(view, editor, finder);
if (link.unit) showTab('panel', 'inspector');
new AuraList(roster, finder);
new UnitList(roster, finder);
setUpInspector(match);
setUpReachPanel(roster, finder);
new EventLog(match);
setUpMeter(roster, finder);
setUpTerms(roster, finder);
new Orders(editor);
setUpSandbox(editor, camera);

let hasView = link.view !== undefined;
if (link.view) camera.show(link.view);
else camera.fit([]);
match.select(link.unit, link.aura);

async function fit() {
  const { units } = await listUnits(connection, { scenery: true });
  camera.fit(units);
  hasView = units.length > 0;
}

const begin = coalesced(async () => {
  if (!hasView) await fit();
  subscription.start();
});
match.restarted.listen(begin);
match.startedOver.listen(() => (hasView = !camera.isFitted));
// A match that starts empty is fitted when its first units come, unless they come from the sandbox.
match.edited.listen(() => (hasView = true));
roster.changed.listen(() => !hasView && roster.units.size > 0 && begin());
match.ticked.listen(() => !hasView && match.world.units.size > 0 && begin());
find('button', 'fit').addEventListener('click', () => fit().catch(reportAction));

// The seek waits for the subscription, which brings the ticks that lead up to it.
match.snapshotTaken.listen(() => {
  if (match.isOwnReplay && link.tick !== undefined) seeker.seek(link.tick, true);
  link.tick = undefined;
});
keepLink(match, camera);
new Entrance(match, link).open();
