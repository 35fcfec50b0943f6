/** @import { LifeEvent } from '../network/protocol.js' */
/** @import { Match } from './match.js' */

/** @typedef {'hit' | 'heal' | 'prevent'} Measure */

/** @type {Measure[]} */
const MEASURES = ['hit', 'heal', 'prevent'];

/**
 * @typedef {object} Account What one unit has done. Unit 0 stands for commands, and for units that the page cannot see.
 * @property {{type: string, owner: number} | undefined} who As it was first seen, so that it outlasts the unit.
 * @property {Record<Measure, Map<string, number>>} sums By the ability's id, or else by the kind of damage or healing.
 */

/** Adds up the damage, the healing and the damage prevented that the frames tell of. */
export class Ledger {
  /** @type {Map<number, Account>} */
  accounts = new Map();
  /** @type {number | null} The first tick that is counted. */
  since = null;
  hasGap = false;

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
    match.jumped.listen((how) => (how === 'gap' ? (this.hasGap = true) : this.reset()));
    match.frameComing.listen(({ tick, events }) => {
      this.since ??= tick;
      for (const event of events) {
        for (const measure of MEASURES) if (event[measure]) this.#add(measure, event[measure]);
      }
    });
  }

  reset() {
    Object.assign(this, { accounts: new Map(), since: null, hasGap: false });
  }

  /**
   * @param {Measure} measure
   * @param {LifeEvent} event
   */
  #add(measure, { source, ability, kind, amount }) {
    let account = this.accounts.get(source);
    if (!account) {
      account = { who: undefined, sums: { hit: new Map(), heal: new Map(), prevent: new Map() } };
      this.accounts.set(source, account);
    }
    const unit = account.who ? undefined : this.match.world.units.get(source);
    if (unit) account.who = { type: unit.type, owner: unit.owner };
    const [sums, cause] = [account.sums[measure], ability || kind];
    sums.set(cause, (sums.get(cause) ?? 0) + amount);
  }
}
