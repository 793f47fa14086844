// One object: its values and their owners, and plots of its numbers.

import { get, poll } from "./api.js";
import { h, patch } from "./dom.js";
import { preview, rounded, shortName } from "./format.js";
import { badge, lineChart, iconButton } from "./widgets.js";

const SAMPLE_MILLISECONDS = 100;
const PLOT_SECONDS = 30;
/** The most parts of one value that are listed. */
const MAX_PARTS = 200;

/** @typedef {[at: number, value: number][]} Samples */

/**
 * The innermost parts of a record or array, each with its path.
 * @param {unknown} value
 * @param {string} path
 * @returns {Generator<[string, unknown]>}
 */
function* leaves(value, path) {
  if (value === null || typeof value !== "object" || Object.keys(value).length === 0) return yield [path, value];
  for (const [key, part] of Object.entries(value))
    yield* leaves(part, Array.isArray(value) ? `${path}[${key}]` : `${path}.${key}`);
}

/**
 * @param {string} path
 * @param {Samples} samples
 * @param {() => void} close
 */
function plot(path, samples, close) {
  const [now, values] = [performance.now() / 1000, samples.map(([, value]) => value)];
  const [min, max] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 0];
  const span = Math.max(5, now - (samples[0]?.[0] ?? now));
  const line = lineChart(
    samples.map(([at, value]) => [1 - (now - at) / span, max > min ? (value - min) / (max - min) : 0.5]),
  );
  return h(
    "div",
    { class: "plot", role: "figure", "aria-label": `Plot of ${path}` },
    h(
      "div",
      "row",
      h("h3", "", path),
      h("code", "push", rounded(values.at(-1) ?? "", 6)),
      iconButton("close", `Close the plot of ${path}`, close),
    ),
    h("div", "scale upright", h("span", "", rounded(max, 4)), h("span", "", rounded(min, 4))),
    line,
    h("span"),
    h("div", "scale", h("span", "", `${Math.round(span)} s ago`), h("span", "", "now")),
  );
}

/**
 * Shows an object in a card, and keeps it up to date until the signal aborts.
 * @param {HTMLElement} container
 * @param {string} federation
 * @param {string} name
 * @param {AbortSignal} signal
 */
export function inspector(container, federation, name, signal) {
  /** @type {Map<string, Samples>} */
  const plots = new Map();
  const [head, figures, body] = [h("header", "row", h("h2", "", name)), h("div"), h("tbody")];
  /** @type {(style: string, text: string) => void} */
  const showHead = (style, text) => patch(head, h("h2", "", name), h("span", style, text));

  /** @param {string} path */
  const toggle = (path) => () => {
    if (!plots.delete(path)) plots.set(path, []);
    refresh();
  };

  /**
   * @param {string} path
   * @param {unknown} value
   */
  function cells(path, value) {
    const samples = plots.get(path);
    if (samples && typeof value === "number") {
      const now = performance.now() / 1000;
      plots.set(path, [...samples.filter(([at]) => now - at < PLOT_SECONDS), [now, value]]);
    }
    const plotting =
      typeof value === "number" &&
      iconButton("plot", `Plot ${path}`, toggle(path), { "aria-pressed": String(plots.has(path)) });
    return [
      h("td", "mono", typeof value === "number" ? String(value) : preview(value, 1024)),
      h("td", "number", plotting),
    ];
  }

  /** @param {Schemas["Attribute"]} attribute */
  function rows({ name, owner, value }) {
    const ownerBadge = h("span", { title: "Owner" }, badge(owner ?? "unowned", owner ? "" : "warn"));
    const title = h("td", "", h("span", "name", name), " ", ownerBadge);
    const parts = value === undefined ? [] : [...leaves(value, name)];
    if (parts[0]?.[0] === name) return h("tr", "", title, cells(...parts[0]));
    title.colSpan = 3;
    const inner = parts
      .slice(0, MAX_PARTS)
      .map(([path, part]) =>
        h("tr", "inner", h("td", "", path.slice(name.length).replace(/^\./, "")), cells(path, part)),
      );
    return [
      h("tr", "", title),
      inner,
      parts.length > MAX_PARTS && h("tr", "inner", h("td", { colspan: 3 }, `${parts.length - MAX_PARTS} more`)),
    ];
  }

  async function load() {
    const object = await get("/v1/federations/{federation}/object", { federation, name }, signal);
    const valuesFirst = object.attributes.toSorted(
      (a, b) => Number(a.value === undefined) - Number(b.value === undefined),
    );
    showHead("faint", `${shortName(object.class)}, registered by ${object.registeredBy}`);
    patch(body, valuesFirst.map(rows));
    patch(
      figures,
      [...plots].map(([path, samples]) => plot(path, samples, toggle(path))),
    );
  }

  container.replaceChildren(head, figures, h("table", "values", body));
  const interval = () => (plots.size > 0 ? SAMPLE_MILLISECONDS : 1000);
  const refresh = poll(interval, signal, load, (error) => showHead("problem", error.message));
}
