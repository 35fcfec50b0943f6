import { Camera } from './camera.js';
import { Connection } from './connection.js';
import { find } from './dom.js';
import { Editor } from './editor.js';
import { setUpEventLog } from './event-log.js';
import { setUpMatchPicker, setUpSignIn } from './header.js';
import { setUpInspector } from './inspector.js';
import { listenToKeys, listenToPointers } from './map-input.js';
import { MapView } from './map-view.js';
import { Match } from './match.js';
import { setUpPlayback } from './playback.js';
import { setUpSandbox } from './sandbox.js';
import { Subscription } from './subscription.js';
import { coalesced, report } from './tasks.js';
import { listUnits, UnitList } from './unit-list.js';

const connection = new Connection();
// Exported for the tests, and for the browser's console.
export const match = new Match(connection);
export const camera = new Camera();
const subscription = new Subscription(match, camera);
const editor = new Editor(match, subscription);
const view = new MapView(match, camera);

listenToPointers(view, editor);
listenToKeys(view, editor);
new UnitList(match, camera);
setUpInspector(match);
setUpEventLog(match);
setUpPlayback(match);
setUpSandbox(match, camera, editor);
setUpSignIn(connection);
setUpMatchPicker(connection);

let fitted = false;

async function fit() {
  const { units } = await listUnits(connection, { scenery: true });
  camera.fit(units);
  fitted = units.length > 0;
}

const begin = coalesced(async () => {
  if (!fitted) await fit();
  subscription.start();
});
match.restarted.listen(begin);
match.startedOver.listen(() => (fitted = false));
// A match that starts empty is fitted when its first units come, unless they come from the sandbox.
match.edited.listen(() => (fitted = true));
match.ticked.listen(() => !fitted && match.world.units.size > 0 && begin());
find('button', 'fit').addEventListener('click', () => fit().catch(report));

const tabs = [...document.querySelectorAll('nav button')].filter((tab) => tab instanceof HTMLElement);

/** @param {string | undefined} panel Narrow pages show one at a time. */
function showPanel(panel) {
  document.body.dataset.panel = panel;
  for (const tab of tabs) tab.setAttribute('aria-pressed', String(tab.dataset.panel === panel));
}

for (const tab of tabs) tab.addEventListener('click', () => showPanel(tab.dataset.panel));
view.canvas.addEventListener('click', () => match.selected && document.body.dataset.panel === 'units' && showPanel('inspector'));
document.addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  showPanel('units');
  find('input', 'search').select();
});

connection.open();
