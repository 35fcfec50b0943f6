// Everything that reaches the page goes in as text: names come from maps, which anyone can write.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} id
 */
export function find(tag, id) {
  const found = document.querySelector(`${tag}#${id}`);
  if (!found) throw new Error(`the page has no ${tag}#${id}`);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @template {HTMLElement} T
 * @param {T} element
 * @param {string} colour
 */
export function tinted(element, colour) {
  element.style.setProperty('--colour', colour);
  return element;
}

/** @param {string} colour */
export function swatch(colour) {
  return tinted(make('span', 'swatch'), colour);
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Makes `present` look like `wanted`, and keeps as many of its nodes as it can.
 * @param {ChildNode} present
 * @param {Node} wanted
 */
function update(present, wanted) {
  if (present.isEqualNode(wanted)) return;
  if (!(present instanceof HTMLElement && wanted instanceof HTMLElement) || present.tagName !== wanted.tagName)
    return present.replaceWith(wanted);
  for (const name of new Set([...present.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    // The page's policy forbids a style attribute that is set as text.
    if (name === 'style') present.style.cssText = wanted.style.cssText;
    else if (value === null) present.removeAttribute(name);
    else if (present.getAttribute(name) !== value) present.setAttribute(name, value);
  }
  setChildren(present, [...wanted.childNodes]);
}

/**
 * Changes only what differs, so that focus, clicks and selected text survive. The new nodes may be thrown away,
 * so listeners belong on the parent.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function setChildren(parent, children) {
  const present = [...parent.childNodes];
  children.forEach((child, index) => (index < present.length ? update(present[index], child) : parent.append(child)));
  for (const extra of present.slice(children.length)) extra.remove();
}

/**
 * A button that onButton() can tell from others.
 * @param {string} className
 * @param {Record<string, string | number>} data
 * @param {(Node | string)[]} children
 */
export function button(className, data, ...children) {
  const element = make('button', className, ...children);
  Object.assign(element.dataset, data);
  return element;
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {boolean} isPressed
 */
export function pressed(element, isPressed) {
  element.setAttribute('aria-pressed', String(isPressed));
  return element;
}

/** @param {Event} event */
const isRepeat = (event) => event instanceof MouseEvent && event.detail > 1;

/**
 * A double click counts once.
 * @param {Element} element
 * @param {() => unknown} action
 */
export function onClick(element, action) {
  element.addEventListener('click', (event) => isRepeat(event) || action());
}

/**
 * A double click counts once, but a button with `counts` in its data counts every click.
 * @param {Element} parent
 * @param {(data: DOMStringMap) => unknown} action
 */
export function onButton(parent, action) {
  parent.addEventListener('click', (event) => {
    const clicked = event.target instanceof Element && event.target.closest('button');
    if (clicked && (!isRepeat(event) || 'counts' in clicked.dataset)) action(clicked.dataset);
  });
}

/**
 * A double click on its button counts once.
 * @param {HTMLFormElement} form
 * @param {() => void} action
 */
export function onSubmit(form, action) {
  form.addEventListener('click', (event) => {
    if (event.target instanceof HTMLButtonElement && isRepeat(event)) event.preventDefault();
  });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * Clears a canvas, sized to its box and scaled so that drawing is in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number}} size
 */
export function freshContext(canvas, { width, height }) {
  const density = Math.min(devicePixelRatio, 2);
  const [across, down] = [Math.round(width * density), Math.round(height * density)];
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.setTransform(density, 0, 0, density, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}
