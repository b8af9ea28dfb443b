// Screens are described as trees, and the page is changed to match, so focus and scrolling survive a redraw.
// Strings only ever become text nodes.

/**
 * @typedef {Record<string, unknown>} Props Attributes, `on...` handlers, `vars` for CSS, and a `key` among siblings.
 * @typedef {{tag: string, props: Props, children: Child[]}} Tree
 * @typedef {Tree | string | false | null | undefined} Child
 */

const SVG_TAGS = new Set(["svg", "path", "circle"]);
const LIVE_PROPS = new Set(["value", "checked", "selected"]);
/** @type {WeakMap<Node, {key: string, props: Props}>} */
const drawn = new WeakMap();

/** @type {(selector: string, props?: Props, ...children: (Child | Child[])[]) => Tree} */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, ...[props.class].flat()].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: names || null }, children: children.flat() };
}

/** @type {(label: Child | Child[], onclick: () => void, props?: Props) => Tree} */
export const button = (label, onclick, props = {}) => h("button.button", { type: "button", onclick, ...props }, label);

/** A handler for a control's input. @type {(take: (value: string) => void) => (event: Event) => void} */
export const withValue = (take) => (event) => take(/** @type {HTMLInputElement} */ (event.target).value);

/** @type {(label: string, choices: [string, string][], value: string, take: (value: string) => void) => Tree} */
export function menu(label, choices, value, take) {
  const options = choices.map(([id, name]) => h("option", { value: id, selected: id === value }, name));
  return h("select", { "aria-label": label, title: label, onchange: withValue(take) }, options);
}

/** A one-line form. @type {(field: Props, action: string, take: (text: string, form: HTMLFormElement) => void) => Tree} */
export function lineForm(field, action, take) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const text = form.querySelector("input")?.value.trim();
    if (text) take(text, form);
  };
  const input = h("input", { autocomplete: "off", "aria-label": field.placeholder, ...field });
  return h("form.line", { onsubmit }, input, h("button.button", {}, action));
}

/** Makes an element's children match. @type {(parent: Element, children: Child[]) => void} */
export function patch(parent, children) {
  const wanted = new Map();
  children.forEach((child, index) => {
    if (!child) return;
    wanted.set(typeof child === "string" ? index + "" : `${child.tag} ${child.props.key ?? "#" + index}`, child);
  });
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key;
    if (wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let cursor = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = update(kept.get(key) ?? create(child), key, child);
    if (node === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(node, cursor);
  }
}

/** @type {(tree: Tree) => HTMLElement} */
export const build = (tree) => /** @type {HTMLElement} */ (update(create(tree), "", tree));

/** @type {(child: Tree | string) => Node} */
function create(child) {
  if (typeof child === "string") return document.createTextNode("");
  const { tag } = child;
  return SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
}

/** @type {(node: Node, key: string, child: Tree | string) => Node} */
function update(node, key, child) {
  if (typeof child === "string") {
    if (node.textContent !== child) node.textContent = child;
    drawn.set(node, { key, props: {} });
    return node;
  }
  const element = /** @type {HTMLElement} */ (node);
  const before = drawn.get(node)?.props ?? {};
  for (const name in { ...before, ...child.props }) {
    if (name !== "key" && before[name] !== child.props[name]) set(element, name, child.props[name]);
  }
  drawn.set(node, { key, props: child.props });
  patch(element, child.children);
  return node;
}

/** @type {(element: HTMLElement, name: string, value: unknown) => void} */
function set(element, name, value) {
  if (name === "vars") {
    for (const [key, it] of Object.entries(value ?? {})) element.style.setProperty(`--${key}`, String(it ?? ""));
  } else if (name.startsWith("on") || LIVE_PROPS.has(name)) {
    Reflect.set(element, name, value ?? null);
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, String(value));
  }
}

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
