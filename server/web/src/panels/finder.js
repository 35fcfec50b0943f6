/** @import { Camera } from '../map/camera.js' */
/** @import { Editor } from '../network/editor.js' */
import { find } from '../helpers/dom.js';
import { matcher } from '../helpers/format.js';
import { Signal } from '../helpers/signal.js';
import { report } from '../helpers/tasks.js';

// A circle that covers the whole map is no use as a view.
const LARGEST_FRAMED = 3000;

/** What the lists share: the search box, and going to a unit. */
export class Finder {
  search = find('input', 'search');
  query = '';
  matches = matcher('');
  queryChanged = new Signal();
  /** The user has picked one provider of an aura, and is done with the list. */
  auraChosen = new Signal();

  /**
   * @param {Editor} editor
   * @param {Camera} camera
   */
  constructor(editor, camera) {
    this.editor = editor;
    this.camera = camera;
    this.search.addEventListener('input', () => {
      this.query = this.search.value.trim();
      this.matches = matcher(this.query);
      this.queryChanged.emit();
    });
  }

  /**
   * Selects a unit and puts it in the middle of the map. A command that waits for a target takes it instead.
   * @param {number} unit
   * @param {string} aura One of its own, whose circle then fills the view.
   */
  choose(unit, aura = '') {
    const { match } = this.editor;
    if (this.editor.wantsUnit) return void this.editor.pick({ x: 0, y: 0 }, unit);
    match.select(unit, aura);
    const area = Math.max(0, ...(match.names.auras.get(aura)?.ranks.map((rank) => rank.area) ?? []));
    match
      .inspect(unit)
      .then(
        (state) => state && unit === match.selected && this.camera.reveal(state, Math.min(area, LARGEST_FRAMED)),
        report,
      );
  }
}
