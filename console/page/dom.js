// Builds and updates the page.
// Strings become text nodes, and the Content Security Policy forbids parsing them as HTML.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

/**
 * @param {Child} child
 * @returns {Node[]}
 */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  return typeof child === "string" ? [new Text(child)] : child ? [child] : [];
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes | string} attributes A string stands for the `class` attribute.
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(
    typeof attributes === "string" ? { class: attributes || null } : attributes,
  )) {
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if (name === "style") element.style.cssText = String(value);
    else if (value !== false && value !== null && value !== undefined)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * Creates an HTML element.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes | string} attributes
 * @param {...Child} children
 */
export const h = (tag, attributes = "", ...children) => fill(document.createElement(tag), attributes, children);

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Replaces an element's content, reusing its nodes where possible, so that the focus and the selection survive.
 * @param {Element} parent
 * @param {...Child} children Only the `onclick` handler is copied to a reused node.
 */
export function patch(parent, ...children) {
  const [old, wanted] = [[...parent.childNodes], nodes(children)];
  old.slice(wanted.length).forEach((node) => node.remove());
  wanted.forEach((node, index) => {
    const existing = old[index];
    if (!existing) parent.append(node);
    else if (existing.nodeName !== node.nodeName) existing.replaceWith(node);
    else if (existing instanceof Element)
      patchElement(/** @type {HTMLElement} */ (existing), /** @type {HTMLElement} */ (node));
    else if (existing.nodeValue !== node.nodeValue) existing.nodeValue = node.nodeValue;
  });
}

/**
 * @param {HTMLElement} existing
 * @param {HTMLElement} wanted
 */
function patchElement(existing, wanted) {
  for (const name of existing.getAttributeNames()) if (!wanted.hasAttribute(name)) existing.removeAttribute(name);
  for (const { name, value } of wanted.attributes) {
    if (existing.getAttribute(name) === value) continue;
    if (name === "style") existing.style.cssText = value;
    else existing.setAttribute(name, value);
  }
  existing.onclick = wanted.onclick;
  patch(existing, [...wanted.childNodes]);
}
