/** @import { Answers } from '../network/protocol.js' */
import { find, setChildren } from '../helpers/dom.js';

/** The list of the server's matches and recordings. A choice is a new address, so that Back works. */
export class MatchPicker {
  #picker = find('select', 'match');

  constructor() {
    this.#picker.addEventListener('change', () => (location.search = this.#picker.value));
  }

  /**
   * @param {Answers['match_list']} list
   * @param {{match: string} | {replay: string}} current
   */
  show({ matches, replays }, current) {
    /** @type {(label: string, place: Record<string, string>) => HTMLOptionElement} */
    const option = (label, place) => new Option(label, new URLSearchParams(place).toString());
    const own = option(`Closed: ${Object.values(current)}`, current);
    // A replay that a viewer opened is that viewer's alone.
    const shared = matches.filter(
      ({ match, replay, temporary }) => !(replay && temporary) || match === Object.values(current)[0],
    );
    const options = [
      ...shared.map(({ match, replay }) => option(`${replay ? 'Replay' : 'Match'}: ${match}`, { match })),
      ...replays.map((replay) => option(`Recording: ${replay}`, { replay })),
    ];
    setChildren(this.#picker, options.some(({ value }) => value === own.value) ? options : [own, ...options]);
    this.#picker.value = own.value;
  }
}
