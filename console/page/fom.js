// The FOM as a searchable tree, beside the definition of the selected class or data type.

import { h } from "./dom.js";
import { shortName } from "./format.js";
import { searchInput } from "./forms.js";
import { badge, button, card, chips, empty, table } from "./widgets.js";

/**
 * A class and its superclasses, from the root down.
 * @param {Definition[]} classes
 * @param {string | null | undefined} name
 * @returns {Definition[]}
 */
export function ancestry(classes, name) {
  const found = classes.find((one) => one.name === name);
  return found ? [...ancestry(classes, found.parent), found] : [];
}

/**
 * Whether a class is neither a root nor part of the MOM.
 * @param {Definition} definition
 */
export const isUserClass = ({ parent, name }) => parent && !name.startsWith("HLAmanager");

/**
 * @param {Model} model
 * @param {Definition} definition
 * @param {(definition: Definition) => void} show
 */
function definitionCard(model, definition, show) {
  const classes = [model.objectClasses, model.interactionClasses].find((all) => all.includes(definition));
  /** @param {string | null} name */
  const typeLink = (name) => {
    const type = model.dataTypes.find((one) => one.name === name);
    return type ? button(type.name, () => show(type), { class: "link mono" }) : h("code", "faint", name);
  };
  const rows = (classes ? ancestry(classes, definition.name).reverse() : [definition]).flatMap((owner) =>
    owner.members.map((member) => [
      [h("span", "name", member.name), owner !== definition && h("div", "faint", `from ${shortName(owner.name)}`)],
      [typeLink(member.dataType), member.order && h("div", "faint", `${member.order}, ${member.transportation}`)],
      h("span", "faint", member.semantics),
    ]),
  );
  const [kind, head] =
    classes === model.objectClasses
      ? ["object class", "Attribute"]
      : classes
        ? ["interaction class", "Parameter"]
        : [`${definition.kind} type`, "Part"];
  const dimensions = (definition.dimensions ?? []).map((name) => `dimension ${name}`);
  const about = [
    definition.name.includes(".") && h("code", "faint", definition.name),
    definition.semantics && h("p", "", definition.semantics),
    chips([definition.order ?? [], definition.transportation ?? [], dimensions].flat()),
  ];
  const summary = about.some(Boolean) && h("div", "padded stack tight", about);
  return card(
    shortName(definition.name),
    badge(kind, "accent"),
    summary,
    table([head, "Data type", "Meaning"], rows, `It has no ${head.toLowerCase()}s.`),
  );
}

/**
 * The tree below a parent. It keeps each class that matches the text or has a subclass that does.
 * @param {Map<Definition["parent"], Definition[]>} children
 * @param {string | null} parent
 * @param {string} text
 * @param {(definition: Definition, content: Child, tag: "summary" | "button") => HTMLElement} treeItem
 * @returns {HTMLElement[]}
 */
function branches(children, parent, text, treeItem) {
  return (children.get(parent) ?? []).flatMap((definition) => {
    const subtrees = definition.kind ? [] : branches(children, definition.name, text, treeItem);
    const isNamed = shortName(definition.name).toLowerCase().includes(text);
    const member = isNamed ? undefined : definition.members.find(({ name }) => name.toLowerCase().includes(text));
    const content = [shortName(definition.name), member && h("span", "faint", ` · ${member.name}`)];
    if (subtrees.length === 0) return isNamed || member ? [treeItem(definition, content, "button")] : [];
    return [h("details", { open: text !== "" || parent === null }, treeItem(definition, content, "summary"), subtrees)];
  });
}

/** @param {Model} model */
function browser(model) {
  const [tree, detail] = [h("div", "tree"), h("div")];
  const search = searchInput("Search", renderTree, "Search the FOM");
  /** @type {Map<Definition, HTMLElement>} */
  const treeItems = new Map();

  /** @param {Definition} definition */
  function show(definition) {
    tree.querySelector("[aria-current]")?.removeAttribute("aria-current");
    treeItems.get(definition)?.setAttribute("aria-current", "true");
    detail.replaceChildren(definitionCard(model, definition, show));
  }

  /** @type {Parameters<typeof branches>[3]} */
  function treeItem(definition, content, tag) {
    const item = h(tag, { onclick: () => show(definition) }, content);
    treeItems.set(definition, item);
    return item;
  }

  function renderTree() {
    const text = search.value.trim().toLowerCase();
    const [objects, interactions, types] = [model.objectClasses, model.interactionClasses, model.dataTypes]
      .map((all) => Map.groupBy(all, ({ parent }) => parent ?? null))
      .map((children) => branches(children, null, text, treeItem));
    const sections = [
      objects.length > 0 && [h("h3", "", "Object classes"), objects],
      interactions.length > 0 && [h("h3", "", "Interaction classes"), interactions],
      types.length > 0 && [
        h("h3", "", "Data types"),
        text ? types : h("details", "", h("summary", "", `All ${types.length}`), types),
      ],
    ];
    tree.replaceChildren(sections.some(Boolean) ? h("div", "", sections) : empty("Nothing matches."));
  }

  renderTree();
  show(model.objectClasses.find(isUserClass) ?? model.objectClasses[0]);
  return h("div", "split narrow-first", card("FOM", search, tree), detail);
}

/** @param {ViewContext} context */
export function fom(context) {
  const view = h("div");
  context.onModel((model) => view.append(browser(model)));
  return view;
}
