// A federation at a glance: its federates with their rates, its synchronization points, and its entry in the registry.

import { get, poll } from "./api.js";
import { h, patch } from "./dom.js";
import { bytes, count, duration, rate, rounded } from "./format.js";
import { editDescription, evict, listedFederates } from "./steering.js";
import { isTimed, legend, timeline } from "./timeline.js";
import { addresses, badge, button, card, chips, lineChart, empty, overflow, table } from "./widgets.js";

/** How many samples a tile's chart shows. */
const HISTORY = 30;
const MAX_ROWS = 500;
const MAX_BADGES = 24;

/** @typedef {"updates" | "reflections" | "interactionsSent" | "interactionsReceived"} Counter */
/** @typedef {(federate: Federate, count: Counter) => number} Rates */

/**
 * @param {Status} status
 * @param {Status} previous
 * @returns {Rates}
 */
function ratesSince(status, previous) {
  const earlier = new Map(previous.federates.map((federate) => [federate.name, federate]));
  const seconds = status.at - previous.at;
  return (federate, count) =>
    seconds > 0 ? Math.max(0, federate[count] - (earlier.get(federate.name)?.[count] ?? 0)) / seconds : 0;
}

/**
 * @param {string} label
 * @param {string} figure
 * @param {number[]} history
 */
function tile(label, figure, history = []) {
  const max = Math.max(1, ...history);
  const line =
    history.length > 1 && lineChart(history.map((value, index) => [index / (history.length - 1), value / max]));
  return h("div", "card tile", h("span", "faint", label), h("b", "", figure), line);
}

/**
 * @param {Federate} federate
 * @param {Set<string>} culprits
 */
function stateBadge(federate, culprits) {
  if (culprits.has(federate.name)) return badge("Holds others up", "warn");
  if (federate.requested !== null && federate.seconds >= 1) return badge(`Waits for ${rounded(federate.requested)}`);
  return badge("Active", "good");
}

/**
 * @param {ViewContext} context
 * @param {Federate[]} federates
 * @param {Rates} rateOf
 * @param {Set<string>} culprits
 */
function federatesTable(context, federates, rateOf, culprits) {
  /** @param {Federate} federate */
  const row = (federate) => [
    h("span", "name", federate.name),
    h("span", "faint", federate.federateType),
    h(
      "code",
      { title: [`IEEE 1516-${federate.edition}`, federate.address].filter(Boolean).join(", from ") },
      federate.binding,
      federate.tls && "+tls",
    ),
    stateBadge(federate, culprits),
    rate(rateOf(federate, "updates") + rateOf(federate, "interactionsSent")),
    rate(rateOf(federate, "reflections") + rateOf(federate, "interactionsReceived")),
    h("span", { title: `${bytes(federate.heldBytes)} more wait for its time to come` }, bytes(federate.backlogBytes)),
    isTimed(federate) ? rounded(federate.time) : "–",
    context.grant.role === "admin" &&
      button("Evict", () => evict(context, federate.name), { class: "quiet", "aria-label": `Evict ${federate.name}` }),
  ];
  const heads = ["Name", "Type", "Binding", "State", "#Sent/s", "#Received/s", "#Backlog", "#Time", "#"];
  const rows = federates.slice(0, MAX_ROWS).map(row);
  return [table(heads, rows, "No federate has joined yet."), overflow(federates.length - MAX_ROWS)];
}

/** @param {Schemas["Point"]} point */
function point({ label, achieved, awaited, seconds }) {
  const all = achieved.length + awaited.length;
  const progress = `${achieved.length} of ${all}, for ${duration(seconds)}`;
  return h(
    "div",
    "padded stack tight",
    h("div", "row", h("span", "name", label), h("span", "faint push", progress)),
    h("progress", { value: achieved.length, max: all, "aria-label": progress }),
    h(
      "div",
      "chips",
      h("span", "faint", "Waits for"),
      awaited.slice(0, MAX_BADGES).map((name) => badge(name, "warn")),
      awaited.length > MAX_BADGES && "…",
    ),
  );
}

/** @param {ViewContext} context */
export function overview(context) {
  const [tiles, federates, lanes, points] = [h("div", "tiles"), h("div"), h("div"), h("div")];
  /** @type {[number[], number[]]} */
  const [updates, interactions] = [[], []];
  /** @type {Status | undefined} */
  let previous;
  context.onStatus((status, stalls) => {
    const rateOf = ratesSince(status, previous ?? status);
    /** @param {Counter} count */
    const total = (count) => status.federates.reduce((sum, federate) => sum + rateOf(federate, count), 0);
    if (previous) {
      [updates, interactions].forEach((history) => history.length === HISTORY && history.shift());
      updates.push(total("updates"));
      interactions.push(total("interactionsSent"));
    } else {
      // A rate needs two samples, so fetch the second one early.
      setTimeout(context.refresh, 200);
    }
    previous = status;
    const culprits = new Set(stalls.flatMap((stall) => stall.culprits));
    const sorted =
      status.federates.length > MAX_ROWS / 10
        ? status.federates.toSorted((a, b) => Number(culprits.has(b.name)) - Number(culprits.has(a.name)))
        : status.federates;
    const [slowest] = status.federates.filter(isTimed).sort((a, b) => Number(a.time) - Number(b.time));
    patch(
      tiles,
      tile("Federates", count(status.federates.length)),
      tile("Objects", count(status.objects)),
      tile("Updates a second", rate(total("updates")), updates),
      tile("Interactions a second", rate(total("interactionsSent")), interactions),
      tile("Logical time", slowest ? rounded(slowest.time, 7) : "–"),
    );
    patch(federates, federatesTable(context, sorted, rateOf, culprits));
    patch(lanes, timeline(sorted.filter(isTimed).slice(0, MAX_ROWS), culprits));
    patch(
      points,
      status.points.length > 0 ? status.points.slice(0, MAX_ROWS).map(point) : empty("No point is pending."),
    );
  });
  const below = h("div", "split", card("Time line", legend(), lanes), card("Synchronization points", null, points));
  return h("div", "stack", tiles, card("Federates", null, federates), below);
}

/**
 * The federation's entry in the registry. This view also works on a gateway.
 * @param {ViewContext} context
 */
export function registryEntry(context) {
  const [about, members] = [h("div"), h("div")];
  const listed = listedFederates({ ...context, refresh: () => refresh() });

  async function load() {
    const details = await get("/v1/federations/{federation}", { federation: context.federation }, context.signal);
    const { description, labels, modules, mayDescribe } = details;
    const content = h(
      "div",
      "padded stack tight",
      h("p", description ? "prose" : "faint", description || "It has no description."),
      chips(labels, "accent"),
      modules.length > 0 && h("p", "faint", `FOM modules: ${modules.join(", ")}`),
    );
    patch(about, card("About", mayDescribe && button("Edit", () => editDescription(details, refresh)), content));
    const rows = details.members
      .slice(0, MAX_ROWS)
      .map(({ name, federateType }) => [h("span", "name", name), h("span", "faint", federateType)]);
    const note = overflow(details.members.length - MAX_ROWS);
    patch(members, card("Members", null, table(["Name", "Type"], rows, "No federate has joined yet."), note));
    listed.setMembers(details.members.map(({ name }) => name));
  }

  const refresh = poll(2000, context.signal, load, (error) => {
    patch(about, card("About", null, h("p", "empty problem", error.message)));
    patch(members);
  });
  return h("div", "split", h("div", "stack", about, members, addresses(context.registry.endpoints)), listed.card);
}
