// Formats numbers, times and values as text.

const WHOLE = new Intl.NumberFormat("en");
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} number */
export const count = (number) => WHOLE.format(number);

/**
 * @param {number} number
 * @param {string} noun
 */
export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} perSecond */
export const rate = (perSecond) =>
  COMPACT.format(perSecond < 10 ? Math.round(perSecond * 10) / 10 : Math.round(perSecond));

/** @param {number} size */
export function bytes(size) {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(1, size)) / 10));
  return `${(size / 1024 ** power).toFixed(power > 0 ? 1 : 0)} ${["B", "KiB", "MiB", "GiB"][power]}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 60) return `${Math.floor(seconds)} s`;
  return seconds < 3600 ? `${Math.floor(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/**
 * Rounds to some significant digits. Integers stay exact.
 * @param {number | string} number
 * @param {number} digits
 */
export const rounded = (number, digits = 10) =>
  String(typeof number === "string" || Number.isSafeInteger(number) ? number : Number(number.toPrecision(digits)));

/** @param {string} name A dotted name, such as that of a class. */
export const shortName = (name) => name.split(".").at(-1) ?? name;

/** @param {number} at Seconds since 1970. */
export const timeOfDay = (at) =>
  new Date(at * 1000).toLocaleTimeString("en", {
    hourCycle: "h23",
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
    fractionalSecondDigits: 3,
  });

/**
 * A value on one line, cut off after about `maxLength` characters.
 * @param {unknown} value
 * @param {number} maxLength
 * @returns {string}
 */
export function preview(value, maxLength = 200) {
  if (typeof value === "number") return rounded(value, 6);
  if (typeof value === "string")
    return JSON.stringify(value.length > maxLength ? `${value.slice(0, maxLength)}…` : value);
  if (value === null || typeof value !== "object") return String(value);
  return Array.isArray(value) ? `[${previewMembers(value, maxLength)}]` : `{${previewMembers(value, maxLength)}}`;
}

/**
 * As `preview`, without the outer brackets.
 * @param {unknown} container
 * @param {number} maxLength
 */
export function previewMembers(container, maxLength = 200) {
  let text = "";
  for (const [key, part] of Object.entries(container ?? {})) {
    if (text.length > maxLength) return `${text}, …`;
    text += `${text && ", "}${Array.isArray(container) ? "" : `${key}: `}${preview(part, Math.max(20, maxLength - text.length))}`;
  }
  return text;
}
