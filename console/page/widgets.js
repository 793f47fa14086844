// The small components that the views share.

import { h, svg } from "./dom.js";
import { count } from "./format.js";

const ICONS = {
  back: "M10 3 5 8l5 5",
  next: "m6 3 5 5-5 5",
  overview: "M1.5 8h3l2-5 3 10 2-5h3",
  objects: "M8 1.8 13.5 5v6L8 14.2 2.5 11V5zM2.5 5 8 8l5.5-3M8 8v6",
  interactions: "M2.5 5h11L11 2.5M13.5 11h-11L5 13.5",
  declarations: "M2 8h4l4-4h4M6 8l4 4h4",
  fom: "M2.5 2.5h5M4.5 2.5v10h3M4.5 7.5h3M10 7.5h3.5M10 12.5h3.5",
  why: "M8 14.3A6.3 6.3 0 1 0 8 1.7a6.3 6.3 0 0 0 0 12.6M6.2 6.3C6.2 4 9.8 4 9.8 6.3 9.8 7.7 8 7.6 8 9M8 11.3v.1",
  registry: "M3.5 2h9v12h-9zM6 5.3h4M6 8h4M6 10.7h2",
  pause: "M5.5 3v10M10.5 3v10",
  run: "M4.5 2.8v10.4L13 8z",
  step: "M3.5 3.3v9.4L10 8zM12.5 3v10",
  pace: "M8 14.3A6.3 6.3 0 1 0 8 1.7a6.3 6.3 0 0 0 0 12.6M8 4.5V8l2.3 1.5",
  plot: "M2 2v12h12M4.5 10l3-4 2.5 2.5L13.5 4",
  close: "m4 4 8 8M12 4l-8 8",
  upload: "M8 10.5v-8M5 5.3l3-3 3 3M2.5 10.5v3h11v-3",
  theme: "M13.5 9.5A6 6 0 1 1 6.5 2.5a5 5 0 0 0 7 7",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/**
 * @param {Child} content
 * @param {() => unknown} onclick
 * @param {import("./dom.js").Attributes} attributes
 */
export const button = (content, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, content);

/**
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {import("./dom.js").Attributes} attributes
 */
export const iconButton = (name, label, onclick, attributes = {}) =>
  button(icon(name), onclick, { class: "quiet", title: label, "aria-label": label, ...attributes });

/** @typedef {"" | "good" | "warn" | "bad" | "accent"} Tone */

/**
 * @param {string} text
 * @param {Tone} tone
 */
export const badge = (text, tone = "") => h("span", `badge ${tone}`, text);

/**
 * A row of badges, or nothing if there are no texts.
 * @param {string[]} texts
 * @param {Tone} tone
 */
export function chips(texts, tone = "") {
  const badges = texts.map((text) => badge(text, tone));
  return badges.length > 0 && h("div", "chips", badges);
}

/** @param {string} text */
export const empty = (text) => h("p", "empty", text);

/**
 * The note below a list that has been cut short.
 * @param {number} omitted How many rows are left out. There is no note unless it is positive.
 */
export const overflow = (omitted, remedy = "") =>
  omitted > 0 && empty(`${count(omitted)} more are not shown. ${remedy}`.trim());

/**
 * @param {string} title
 * @param {Child} tools
 * @param {...Child} content
 */
export const card = (title, tools, ...content) =>
  h("section", { class: "card", "aria-label": title }, h("header", "row", h("h2", "", title), tools), content);

/**
 * @param {string[]} headings A heading that starts with `#` marks a column of numbers.
 * @param {(Child[] | HTMLTableRowElement)[]} rows
 * @param {string} emptyText Shown in place of the table if there are no rows.
 */
export function table(headings, rows, emptyText) {
  if (rows.length === 0) return empty(emptyText);
  const classes = headings.map((head) => (head.startsWith("#") ? "number" : ""));
  const head = headings.map((text, column) => h("th", classes[column], text.replace("#", "")));
  /** @param {Child[]} row */
  const cells = (row) => row.map((cell, column) => h("td", classes[column], cell));
  const body = rows.map((row) => (Array.isArray(row) ? h("tr", "", cells(row)) : row));
  return h("div", "scroll", h("table", "", h("thead", "", h("tr", "", head)), h("tbody", "", body)));
}

/** @param {Schemas["Endpoints"]} endpoints */
export function addresses({ federateProtocol, wsdl, openapi }) {
  /** @param {string} href */
  const link = (href) => h("a", { href }, h("code", "", href));
  const rows = [
    ["HLA 4 Federate Protocol", h("code", "", federateProtocol)],
    ["SOAP, IEEE 1516.1-2010", link(wsdl)],
    ["JSON", link(openapi)],
  ];
  return card("Where federates connect", null, table(["Binding", "Address or description"], rows, ""));
}

/**
 * A line through some points, whose coordinates run from 0 to 1.
 * @param {[number, number][]} points
 */
export function lineChart(points) {
  const line = points.map(([x, y]) => `${x.toFixed(4)},${(1 - y).toFixed(4)}`).join(" ");
  const area = `${points[0]?.[0] ?? 0},1 ${line} ${points.at(-1)?.[0] ?? 0},1`;
  const attributes = { class: "curve", viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" };
  return svg("svg", attributes, svg("polygon", { points: area }), svg("polyline", { points: line }));
}

export const toasts = h("div", { class: "toast", role: "status" });
let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  toasts.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => (toasts.textContent = ""), 5000);
}
