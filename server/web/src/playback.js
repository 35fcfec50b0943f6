/** @import { Match } from './match.js' */
import { find, setChildren, setText } from './dom.js';
import { number, sixtieths } from './format.js';
import { coalesced, report } from './tasks.js';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
const SEEK_REST_MS = 100;

/** @param {Match} match */
function showClock({ world: { clock }, names: { catalog } }) {
  if (!clock) return;
  find('div', 'clock').hidden = false;
  find('span', 'sky').classList.toggle('day', clock.day);
  setText(find('span', 'hour'), `${sixtieths(clock.hour * 60)} · ${clock.day ? 'Day' : 'Night'}${clock.frozen ? ', frozen' : ''}`);
  // The ground lightens over the hour round dawn, and darkens over that round dusk.
  const daylight = Math.max(0, Math.min(1, 0.5 + Math.min(clock.hour - catalog.dawn, catalog.dusk - clock.hour)));
  find('canvas', 'ground').style.setProperty('--daylight', `${Math.round(daylight * 20) * 5}%`);
}

/**
 * Pause, step, speed, the timeline of a replay, and the clocks.
 * @param {Match} match
 */
export function setUpPlayback(match) {
  const { connection, world } = match;
  const [pause, step] = [find('button', 'pause'), find('button', 'step')];
  const speed = find('select', 'speed');
  const timeline = find('input', 'timeline');
  /** @type {number | null} Where the user has put the timeline, until the server is there. */
  let sought = null;

  /** @param {object} control */
  const control = (control) => connection.ask({ control }, 'status');
  const isAtEnd = () => Boolean(match.status?.replay && world.tick >= match.status.end_tick);

  const showTime = () => {
    const time = sixtieths((world.tick * match.frametimeMs) / 1000);
    setText(find('span', 'time'), `${time} · tick ${number(world.tick)}`);
    find('p', 'unplayed').hidden = !match.isHalted || world.tick > 0 || !match.status?.units || world.units.size > 0;
    step.disabled = !connection.isAdmin || isAtEnd();
    if (sought === null) timeline.valueAsNumber = world.tick;
    timeline.setAttribute('aria-valuetext', time);
  };

  const showStatus = () => {
    const { status } = match;
    if (!status) return;
    setText(pause, match.isHalted ? 'Play' : 'Pause');
    pause.disabled = speed.disabled = !connection.isAdmin || status.step;
    Object.assign(timeline, { hidden: !status.replay, disabled: !connection.isAdmin, min: status.first_tick, max: status.end_tick });
    setChildren(speed, [...new Set([...SPEEDS, status.speed])].sort((a, b) => a - b).map((each) => new Option(`${each}×`, String(each))));
    speed.value = String(status.speed);
    showTime();
  };

  const seek = coalesced(async () => {
    const tick = sought;
    if (tick === null) return;
    try {
      await control({ seek: tick });
    } finally {
      if (sought === tick) sought = null;
    }
  }, SEEK_REST_MS);

  const stepOnce = async () => {
    if (!match.isHalted) await control({ paused: true });
    await connection.ask({ step: { ticks: 1 } }, 'ok');
  };

  pause.addEventListener('click', () => control({ paused: !match.isHalted, seek: isAtEnd() ? match.status?.first_tick : undefined }).catch(report));
  step.addEventListener('click', () => stepOnce().catch(report));
  speed.addEventListener('change', () => control({ speed: Number(speed.value) }).catch(report));
  timeline.addEventListener('input', () => {
    sought = timeline.valueAsNumber;
    seek();
  });
  match.statusChanged.listen(showStatus);
  connection.lost.listen(showStatus);
  match.ticked.listen(() => {
    showTime();
    showClock(match);
  });
}
