// The objects, a page at a time. The server searches and pages them, so the browser never holds them all.

import { get, poll } from "./api.js";
import { h, patch } from "./dom.js";
import { count, previewMembers, shortName } from "./format.js";
import { inspector } from "./inspector.js";
import { searchInput } from "./forms.js";
import { button, card, empty, iconButton, table } from "./widgets.js";

const PAGE_SIZE = 15;

/**
 * @param {Schemas["Object"]} object
 * @param {boolean} isSelected
 * @param {() => void} select
 */
function row(object, isSelected, select) {
  const values = Object.fromEntries(
    object.attributes.flatMap(({ name, value }) => (value === undefined ? [] : [[name, value]])),
  );
  const cells = [
    button(object.name, () => {}, { class: "link name", "aria-pressed": String(isSelected) }),
    h("span", { title: object.class }, shortName(object.class)),
    [...new Set(object.attributes.flatMap(({ owner }) => owner ?? []))].join(", ") || "–",
    h("code", "faint clipped", previewMembers(values, 100)),
  ];
  return h(
    "tr",
    { class: isSelected && "chosen", onclick: select },
    cells.map((cell) => h("td", "", cell)),
  );
}

/** @param {ViewContext} context */
export function objects(context) {
  const [list, pager] = [h("div"), h("footer", "row")];
  const detail = h("section", { class: "card sticky", "aria-label": "Object" });
  const search = searchInput("Search by name", () => goTo(0), "Search by name");
  const classSelect = h("select", { "aria-label": "Class", onchange: () => goTo(0) });
  let offset = 0;
  /** @type {{ name: string, controller: AbortController } | undefined} */
  let selected;

  /** @param {number} first */
  function goTo(first) {
    offset = first;
    refresh();
  }

  /** @param {string} name */
  function select(name) {
    selected?.controller.abort();
    selected = { name, controller: new AbortController() };
    inspector(detail, context.federation, name, AbortSignal.any([context.signal, selected.controller.signal]));
    refresh();
  }

  async function load() {
    const [className, first] = [classSelect.value, offset];
    const { total, classes, objects } = await get(
      "/v1/federations/{federation}/objects",
      { federation: context.federation, class: className, search: search.value, offset, limit: PAGE_SIZE },
      context.signal,
    );
    const last = Math.max(0, Math.ceil(total / PAGE_SIZE) - 1) * PAGE_SIZE;
    if (first > last) return goTo(last);
    const [counts, wanted] = [new Map(Object.entries(classes)), classSelect.value];
    const names = [...new Set([...counts.keys(), wanted])].filter(Boolean);
    patch(
      classSelect,
      h("option", { value: "" }, "All classes"),
      names.map((name) => h("option", { value: name }, `${shortName(name)} (${count(counts.get(name) ?? 0)})`)),
    );
    classSelect.value = wanted;
    if (!selected && objects[0]) select(objects[0].name);
    const rows = objects.map((object) => row(object, object.name === selected?.name, () => select(object.name)));
    const none = className || search.value ? "No object matches." : "No object is registered.";
    patch(list, table(["Name", "Class", "Owner", "Values"], rows, none));
    if (total <= PAGE_SIZE) return patch(pager, h("span", "faint push", `${count(total)} in all`));
    patch(
      pager,
      h("span", "faint push", `${count(first + 1)}–${count(first + objects.length)} of ${count(total)}`),
      iconButton("back", "Previous page", () => goTo(first > 0 ? first - PAGE_SIZE : last)),
      iconButton("next", "Next page", () => goTo(first < last ? first + PAGE_SIZE : 0)),
    );
  }

  const refresh = poll(1000, context.signal, load, context.showError);
  detail.append(empty("Choose an object to see its values."));
  return h("div", "split", card("Objects", [search, classSelect], list, pager), detail);
}
