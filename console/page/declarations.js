// The publishers and subscribers of each class.

import { get, poll } from "./api.js";
import { h, patch } from "./dom.js";
import { plural } from "./format.js";
import { searchInput } from "./forms.js";
import { card, chips, table } from "./widgets.js";

/** @param {Declaration} declaration */
function summarize({ attributes, passive, regions }) {
  const named = attributes.length > 1 ? attributes.filter((name) => name !== "HLAprivilegeToDeleteObject") : attributes;
  return [named.join(", "), passive && "passively", regions > 0 && `in ${plural(regions, "region")}`]
    .filter(Boolean)
    .join(" · ");
}

/**
 * Lists federates, grouping those whose declarations are equal.
 * @param {Declaration[]} all
 * @param {"accent" | "good"} tone
 */
function federateGroups(all, tone) {
  const groups = [...Map.groupBy(all, summarize)].map(([summary, group]) => {
    const names = group.map(({ federate }) => federate);
    return h("div", "", chips(names, tone), h("code", "faint", summary));
  });
  return all.length > 0 ? h("div", "stack tight", groups) : h("span", "faint", "Nobody at this class");
}

/** @param {ViewContext} context */
export function declarations({ federation, signal, showError }) {
  const list = h("div");
  const label = "Class, attribute or federate";
  const search = searchInput("Search", () => refresh(), label);
  search.title = label;

  /** @param {Schemas["Declarations"]} declared */
  function matches(declared) {
    const names = [...declared.publishers, ...declared.subscribers].flatMap(({ federate, attributes }) => [
      federate,
      ...attributes,
    ]);
    return [declared.class, ...names].some((name) => name.toLowerCase().includes(search.value.toLowerCase()));
  }

  async function load() {
    const all = await get("/v1/federations/{federation}/declarations", { federation }, signal);
    const rows = all
      .filter(matches)
      .map((declared) => [
        h("span", "name", declared.class),
        h("span", "faint", declared.kind),
        federateGroups(declared.publishers, "accent"),
        federateGroups(declared.subscribers, "good"),
      ]);
    const none = all.length > 0 ? "Nothing matches." : "Nothing is published or subscribed to.";
    patch(list, table(["Class", "Kind", "Published by", "Subscribed to by"], rows, none));
  }

  const refresh = poll(2000, signal, load, showError);
  return card("Declarations", search, list);
}
