// Builds the form controls for a value from the JSON Schema of its FOM data type. The server validates the value.

import { h } from "./dom.js";
import { field, options } from "./forms.js";
import { button, iconButton } from "./widgets.js";

/** An array with a larger minimum size is entered as JSON text. */
const MAX_ELEMENTS = 16;

/** @typedef {{ node: Node, read: () => unknown }} Editor */
/** @typedef {Record<string, Schema>} Definitions */

/**
 * Parses a number. Returns the text if it is not a number, or is an integer too large to hold exactly.
 * @param {string} text
 */
export function toNumber(text) {
  const [trimmed, number] = [text.trim(), Number(text)];
  return trimmed === "" || !Number.isFinite(number) || (/^-?\d+$/.test(trimmed) && !Number.isSafeInteger(number))
    ? trimmed
    : number;
}

/**
 * @param {Schema} schema
 * @param {Definitions} definitions
 * @returns {Schema}
 */
const resolve = (schema, definitions) =>
  schema.$ref ? resolve(definitions[schema.$ref.slice("#/$defs/".length)], definitions) : schema;

/**
 * @param {unknown[]} values
 * @param {string} label
 */
function choice(values, label) {
  const node = h("select", { "aria-label": label }, options(values.map(String)));
  return { node, read: () => values[node.selectedIndex] };
}

/**
 * @param {Schema} schema
 * @param {Definitions} definitions
 * @param {string} label
 * @param {string} [except] A field that is edited elsewhere.
 */
function record({ properties = {}, required = [] }, definitions, label, except) {
  // `required` lists the fields in the FOM's order, and `properties` does not.
  const names = required.filter((name) => name !== except);
  const parts = names.map((name) => ({ name, ...editor(properties[name], definitions, `${label}.${name}`) }));
  const nodes = parts.map(({ name, node }) =>
    node instanceof HTMLFieldSetElement ? h("div", "field", h("span", "", name), node) : field(name, node),
  );
  return { nodes, read: () => Object.fromEntries(parts.map(({ name, read }) => [name, read()])) };
}

/**
 * @param {Schema[]} cases
 * @param {Definitions} definitions
 * @param {string} label
 * @returns {Editor}
 */
function variant(cases, definitions, label) {
  const key = cases[0].required?.[0] ?? "";
  const selectors = cases.flatMap((alternative) => {
    const selector = alternative.properties?.[key] ?? {};
    const type = resolve(selector, definitions);
    const all = selector.enum ?? type.anyOf?.[0].enum ?? (type.type === "boolean" ? [false, true] : []);
    // The schema lists each enumerator both by name and by number. Only the names are offered.
    const named = all.some((value) => typeof value === "string")
      ? all.filter((value) => typeof value === "string")
      : all;
    return named.filter((value) => !selector.not?.enum?.includes(value)).map((value) => ({ value, alternative }));
  });
  const values = selectors.map(({ value }) => value);
  const [discriminant, alternativeBox] = [choice(values, `${label}.${key}`), h("div", "stack tight")];
  const chosenFields = () =>
    record(selectors[discriminant.node.selectedIndex]?.alternative ?? {}, definitions, label, key);
  let fields = chosenFields();
  discriminant.node.onchange = () => alternativeBox.replaceChildren(...(fields = chosenFields()).nodes);
  alternativeBox.append(...fields.nodes);
  return {
    node: h("fieldset", "", field(key, discriminant.node), alternativeBox),
    read: () => ({ [key]: discriminant.read(), ...fields.read() }),
  };
}

/**
 * @param {Schema} schema
 * @param {Definitions} definitions
 * @param {string} label
 * @returns {Editor}
 */
function array({ items = {}, minItems = 0, maxItems = Infinity }, definitions, label) {
  if (minItems > MAX_ELEMENTS) {
    const node = h("textarea", {
      "aria-label": label,
      class: "mono",
      placeholder: `A JSON array of ${minItems} elements`,
    });
    return { node, read: () => JSON.parse(node.value) };
  }
  /** @type {Set<Editor>} */
  const elements = new Set();
  const addButton = button("Add an element", add, { class: "link start" });
  const node = h("fieldset", "", addButton);
  function add() {
    const element = editor(items, definitions, `${label}[${elements.size}]`);
    const remove = () => {
      elements.delete(element);
      item.remove();
      addButton.hidden = false;
      addButton.focus();
    };
    const item = h(
      "div",
      "item",
      element.node,
      elements.size >= minItems && iconButton("close", "Remove this element", remove),
    );
    addButton.before(item);
    addButton.hidden = elements.add(element).size >= maxItems;
  }
  while (elements.size < minItems) add();
  return { node, read: () => [...elements].map(({ read }) => read()) };
}

/**
 * @param {Schema} given
 * @param {Definitions} definitions
 * @param {string} label
 * @returns {Editor}
 */
export function editor(given, definitions, label) {
  const schema = resolve(given, definitions);
  const first = schema.anyOf?.[0] ?? schema;
  if (schema.anyOf && first.type === "object") return variant(schema.anyOf, definitions, label);
  if (first.enum || first.type === "boolean") return choice(first.enum ?? [false, true], label);
  if (first.type === "object") {
    const { nodes, read } = record(schema, definitions, label);
    return { node: h("fieldset", "", nodes), read };
  }
  if (first.type === "array") return array(schema, definitions, label);
  if (first.type === undefined) return { node: h("span", "faint", "Padding"), read: () => [] };
  const isText = first.type === "string";
  const value = isText ? (first.format === "uuid" ? "00000000-0000-0000-0000-000000000000" : "") : "0";
  const node = h("input", { "aria-label": label, value, placeholder: first.contentEncoding, spellcheck: "false" });
  return { node, read: () => (isText ? node.value : toNumber(node.value)) };
}
