/** @import { Match } from '../state/match.js' */
/** @import { Subscription } from '../network/subscription.js' */
import { find, setChildren, setText } from '../helpers/dom.js';
import { number, sixtieths } from '../helpers/format.js';
import { Seeker } from '../network/seeker.js';
import { reportAction } from '../helpers/tasks.js';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

/** @param {Match} match */
function showClock({ world: { clock }, names: { catalog } }) {
  if (!clock) return;
  find('span', 'clock').hidden = false;
  find('span', 'sky').classList.toggle('day', clock.day);
  setText(
    find('span', 'hour'),
    `${sixtieths(clock.hour * 60)} · ${clock.day ? 'Day' : 'Night'}${clock.frozen ? ', frozen' : ''}`,
  );
  // The ground lightens over the hour round dawn, and darkens over that round dusk.
  const daylight = Math.max(0, Math.min(1, 0.5 + Math.min(clock.hour - catalog.dawn, catalog.dusk - clock.hour)));
  find('canvas', 'ground').style.setProperty('--daylight', `${Math.round(daylight * 20) * 5}%`);
}

/**
 * Pause, step, speed, the timeline of a replay, and the clocks.
 * @param {Match} match
 * @param {Subscription} subscription
 */
export function setUpPlayback(match, subscription) {
  const { connection, world } = match;
  const [pause, step] = [find('button', 'pause'), find('button', 'step')];
  const speed = find('select', 'speed');
  const timeline = find('input', 'timeline');
  const seeker = new Seeker(match, subscription);

  /** @param {object} control */
  const control = (control) => connection.ask({ control }, 'status');
  const isAtEnd = () => Boolean(match.status?.replay && world.tick >= match.status.end_tick);

  const showTime = () => {
    const tick = seeker.sought ?? world.tick;
    const time = sixtieths((tick * match.frametimeMs) / 1000);
    setText(find('span', 'elapsed'), time);
    setText(find('span', 'tick'), `tick ${number(tick)}`);
    step.disabled = !match.isSteerable || isAtEnd();
    timeline.valueAsNumber = tick;
    timeline.setAttribute('aria-valuetext', time);
  };

  const showStatus = () => {
    const { status } = match;
    if (!status || match.isCatchingUp) return;
    setText(pause, match.isHalted ? 'Play' : 'Pause');
    pause.disabled = speed.disabled = !match.isSteerable || status.step;
    Object.assign(timeline, {
      hidden: !status.replay,
      disabled: !match.isSteerable,
      min: status.first_tick,
      max: status.end_tick,
    });
    setChildren(
      speed,
      [...new Set([...SPEEDS, status.speed])].sort((a, b) => a - b).map((each) => new Option(`${each}×`, String(each))),
    );
    speed.value = String(status.speed);
    showTime();
  };

  const stepOnce = async () => {
    if (!match.isHalted) await control({ paused: true });
    await connection.ask({ step: { ticks: 1 } }, 'ok');
  };

  pause.addEventListener('click', () => {
    if (match.isCatchingUp) seeker.endsPaused = !seeker.endsPaused;
    else
      control({ paused: !match.isHalted, seek: isAtEnd() ? match.status?.first_tick : undefined }).catch(reportAction);
  });
  step.addEventListener('click', () => stepOnce().catch(reportAction));
  speed.addEventListener('change', () => control({ speed: Number(speed.value) }).catch(reportAction));
  timeline.addEventListener('input', () => {
    seeker.seek(timeline.valueAsNumber, false);
    showTime();
  });
  timeline.addEventListener('change', () => seeker.seek(timeline.valueAsNumber, true));
  for (const signal of [match.statusChanged, connection.lost]) signal.listen(showStatus);
  match.ticked.listen(() => {
    showTime();
    if (!match.isCatchingUp) showClock(match);
  });
  return seeker;
}
