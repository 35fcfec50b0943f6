/** @import { Editor } from '../network/editor.js' */
/** @import { Finder } from './finder.js' */
/** @import { MapView } from '../map/map-view.js' */
import { find, pressed } from '../helpers/dom.js';

/**
 * @param {'panel' | 'tool' | 'report'} kind A narrow page shows one panel at a time, a wide page one of the log, the
 *   meter and the terms, and any page one tool.
 * @param {string | undefined} name
 */
export function showTab(kind, name) {
  document.body.dataset[kind] = name;
  for (const tab of document.querySelectorAll(`button[data-${kind}]`))
    pressed(tab, tab.getAttribute(`data-${kind}`) === name);
}

/**
 * Switches between the panels, and offers the tools that the role has.
 * @param {MapView} view
 * @param {Editor} editor
 * @param {Finder} finder
 */
export function setUpTabs({ match, unitClicked }, editor, finder) {
  const isShowing = (/** @type {string[]} */ ...panels) => panels.includes(document.body.dataset.panel ?? '');
  for (const kind of /** @type {const} */ (['panel', 'tool', 'report'])) {
    for (const tab of document.querySelectorAll(`button[data-${kind}]`))
      tab.addEventListener('click', () => {
        showTab(kind, tab.getAttribute(`data-${kind}`) ?? '');
        // Its button is now out of sight. Only a target may still be picked, from the list.
        if (kind === 'tool' || (kind === 'panel' && editor.aim?.wants === 'point')) editor.setAim(null);
      });
  }
  unitClicked.listen(() => isShowing('auras', 'units') && showTab('panel', 'inspector'));
  finder.auraChosen.listen(() => isShowing('auras') && showTab('panel', 'inspector'));
  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    if (!isShowing('auras')) showTab('panel', 'units');
    find('input', 'search').select();
  });
  match.statusChanged.listen(() => {
    if (!match.connection.welcome) return;
    find('section', 'tools').hidden = find('button', 'tools-tab').hidden = !match.takesOrders;
    find('button', 'sandbox-tab').hidden = find('button', 'download').hidden = !match.isEditable;
    if (!match.isEditable) showTab('tool', 'orders');
  });
}
