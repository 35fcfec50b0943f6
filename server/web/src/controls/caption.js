import { find, setText } from '../helpers/dom.js';

/** The notices and the legend have a few lines under the map. When they need more, a button says so and unfolds them. */
export function setUpCaption() {
  const [caption, more] = [find('div', 'caption'), find('button', 'caption-more')];
  const lists = [find('ul', 'notice'), find('ul', 'legend')];
  const show = () => {
    const isOpen = caption.classList.contains('open');
    more.hidden = !isOpen && lists.every((list) => list.scrollHeight <= list.clientHeight + 1);
    more.ariaExpanded = String(isOpen);
    setText(more, isOpen ? 'Less' : 'More');
  };
  more.addEventListener('click', () => {
    caption.classList.toggle('open');
    show();
  });
  new ResizeObserver(show).observe(caption);
  for (const list of lists) new MutationObserver(show).observe(list, { childList: true, subtree: true });
}
