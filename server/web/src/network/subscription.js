/** @import { Camera } from '../map/camera.js' */
/** @import { Match } from '../state/match.js' */
/** @import { Region } from './protocol.js' */
import { contains, grown } from '../map/camera.js';
import { RequestError } from './connection.js';
import { setNotice } from '../controls/notices.js';
import { coalesced } from '../helpers/tasks.js';
import { World } from '../state/world.js';

// Some maps have auras that cover everything; following those would mean subscribing to everything.
const LARGEST_MARGIN = 2000;
const REST_MS = 200;
const MOST_HALVINGS = 12;

/** @param {Region} region */
const widthOf = (region) => region.max_x - region.min_x;

/** @param {Region} region */
const shortSideOf = (region) => Math.min(widthOf(region), region.max_y - region.min_y);

/**
 * @param {Region} region
 * @returns {Region}
 */
function halved({ min_x, min_y, max_x, max_y }) {
  const [across, down] = [(max_x - min_x) / 4, (max_y - min_y) / 4];
  return { min_x: min_x + across, min_y: min_y + down, max_x: max_x - across, max_y: max_y - down };
}

/** Keeps the server sending what is in view, with a margin for ranges that reach in from outside. */
export class Subscription {
  /** @type {{region: Region, trackEvery: number, narrowed: boolean} | null} */
  #current = null;
  #started = false;
  #update = coalesced(async () => this.match.isCatchingUp || this.#subscribeIfStale(), REST_MS);

  /**
   * @param {Match} match
   * @param {Camera} camera
   */
  constructor(match, camera) {
    this.match = match;
    this.camera = camera;
    camera.moved.listen(() => {
      if (this.#current?.narrowed) this.#current = null;
      this.#update();
    });
    match.statusChanged.listen(this.#update);
    match.snapshotTaken.listen(this.#update);
    // Only as a crowd grows, so that one that hovers at a threshold does not cost a snapshot each time.
    match.ticked.listen(() => this.#current && this.#trackEvery() > this.#current.trackEvery && this.#update());
    match.connection.opened.listen(() => {
      this.#current = null;
      this.#started = false;
    });
  }

  /** What the server sends, if it sends anything. */
  get region() {
    return this.#current?.region;
  }

  /** Call it once the camera is where it should be. */
  start() {
    this.#started = true;
    this.#update();
  }

  /** Takes a fresh snapshot. */
  renew() {
    this.#current = null;
    this.#update();
  }

  /**
   * Follows one unit alone, wherever it is, into the match's `past`. Then it follows the view again.
   * @param {number} unit
   * @param {() => Promise<unknown>} play
   */
  async followAside(unit, play) {
    const { match } = this;
    match.past = new World();
    try {
      await match.connection.ask(
        { subscribe: { units: [unit], track_every: 1, packed_tracks: true, status: true } },
        'snapshot',
      );
      await play();
    } finally {
      match.past = this.#current = null;
      await this.#subscribeIfStale();
    }
  }

  // Crowds and high speeds get fewer tracks, which gliding hides.
  #trackEvery() {
    const { isHalted, status, world } = this.match;
    if (isHalted) return 1;
    const crowd = world.units.size > 4000 ? 5 : world.units.size > 1000 ? 2 : 1;
    return crowd * Math.ceil(status?.speed ?? 1);
  }

  async #subscribeIfStale() {
    if (!this.#started) return;
    const { names, world, frametimeMs, status, isHalted } = this.match;
    const needed = grown(this.camera.view, Math.min(names.largestArea, LARGEST_MARGIN));
    const region = grown(needed, shortSideOf(this.camera.view) / 4);
    const trackEvery = this.#trackEvery();
    const gameMs = trackEvery * frametimeMs;
    world.stride = { gameMs, wallMs: isHalted ? frametimeMs : gameMs / (status?.speed ?? 1) };

    const current = this.#current;
    const fits =
      current &&
      (current.narrowed || (contains(current.region, needed) && widthOf(current.region) < 2 * widthOf(region)));
    if (current?.trackEvery === trackEvery && fits) return;
    const next = { region, trackEvery, narrowed: false };
    this.#current = next;
    try {
      next.region = await this.#subscribe(region, current?.trackEvery === trackEvery ? 0 : trackEvery);
      next.narrowed = next.region !== region;
    } catch (error) {
      this.#current = null;
      throw error;
    }
    setNotice('narrowed', next.narrowed && 'Too many units to follow: only those near the centre are shown. Zoom in.');
  }

  /**
   * @param {Region} region
   * @param {number} trackEvery 0 only moves the region, which needs no snapshot.
   * @returns {Promise<Region>} The part of the region that the server took.
   */
  async #subscribe(region, trackEvery) {
    for (let halvings = 0; ; halvings++, region = halved(region)) {
      try {
        const request = trackEvery
          ? {
              subscribe: {
                region,
                track_every: trackEvery,
                packed_tracks: true,
                track_goals: true,
                status: true,
                combat: true,
              },
            }
          : { refilter: { region } };
        await this.match.connection.ask(request, 'snapshot');
        return region;
      } catch (error) {
        if (!(error instanceof RequestError) || error.code !== 'ERROR_CODE_LIMIT' || halvings === MOST_HALVINGS)
          throw error;
      }
    }
  }
}
