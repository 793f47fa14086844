// Each federate's logical time, lookahead and request, on one axis.

import { h } from "./dom.js";
import { rounded } from "./format.js";
import { empty } from "./widgets.js";

/** A request more than this many axis lengths away is drawn at the edge. Federates often request the final time. */
const FAR_FACTOR = 20;

/** @param {Federate} federate */
export const isTimed = (federate) => federate.constrained || federate.lookahead !== null;

export const legend = () =>
  [
    ["now", "Time"],
    ["lookahead", "Lookahead"],
    ["request", "Request"],
  ].map(([mark, label]) => h("span", "key accent", h("i", mark), label));

/**
 * The axis's tick marks: round numbers that enclose a range.
 * @param {number} min
 * @param {number} max
 */
function ticks(min, max) {
  const rough = Math.max((max - min || 1) / 5, max * 1e-12);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(min / step);
  return Array.from({ length: Math.max(2, Math.ceil(max / step) - first + 1) }, (_, index) => (first + index) * step);
}

/**
 * @param {Federate[]} federates
 * @param {Set<string>} culprits
 */
export function timeline(federates, culprits) {
  if (federates.length === 0) return empty("No federate takes part in time management.");
  const min = Math.min(...federates.map(({ time }) => Number(time)));
  const latest = Math.max(...federates.map(({ time, lookahead }) => Number(time) + Number(lookahead)));
  const near = federates
    .map(({ requested }) => Number(requested))
    .filter((time) => time <= latest + FAR_FACTOR * (latest - min || 1));
  const marks = ticks(min, Math.min(1e300, Math.max(latest, ...near)));
  const [start, end] = [marks[0], marks[marks.length - 1]];
  /** @param {number} time */
  const percent = (time) => 100 * Math.min(1, (time - start) / (end - start));
  /**
   * @param {string} mark
   * @param {number} from
   * @param {number} [to]
   */
  const draw = (mark, from, to) =>
    h("i", {
      class: mark,
      style: `left: ${percent(from)}%;${to === undefined ? "" : ` width: ${percent(to) - percent(from)}%;`}`,
    });

  /** @param {Federate} federate */
  function lane({ name, time, lookahead, requested, request, constrained }) {
    const [now, target] = [Number(time), Number(requested)];
    const facts = [
      `At ${time}`,
      lookahead !== null && `lookahead ${lookahead}`,
      constrained && "constrained",
      request && `${request} ${requested}`,
    ];
    const title = facts.filter(Boolean).join(", ");
    const shapes = [
      lookahead !== null && draw("lookahead", now, now + Number(lookahead)),
      requested !== null && [draw("way", now, target), draw(target > end ? "request beyond" : "request", target)],
      draw("now", now),
    ];
    return [
      h("span", "name", name),
      h("div", { class: `lane ${culprits.has(name) ? "warn" : "accent"}`, role: "img", title }, shapes),
    ];
  }

  const axis = marks.map((time) => h("span", { style: `left: ${percent(time)}%;` }, rounded(time, 12)));
  return h("div", "lanes", federates.map(lane), h("span"), h("div", "axis", axis));
}
