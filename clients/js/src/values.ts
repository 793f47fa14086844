/** The forms that values have in JSON, and the conversion of JavaScript's other values to them. */

import { HlaError } from "./error.js";

/** A logical time or an interval. A whole number past 2^53 - 1 comes as its digits in a string. */
export type Time = number | string;

/** Bytes as base64. As an attribute or a parameter, it is the value as HLA encodes it. */
export interface Raw {
  $base64: string;
  /** Why the bytes did not decode, if that is why they are raw. */
  $error?: string;
}

/** Text, which stands for its UTF-8, or any bytes. */
export type Bytes = string | Raw;

/** The name of a module that the server has, a `data:` URL, or the module itself. */
export type Module = string | { name: string; content: Bytes | Uint8Array };

/** Typed JSON, by attribute or parameter. */
export type Values = Record<string, unknown>;

/** The server refuses a value that is nested deeper. This also stops at a value that holds itself. */
const NESTING = 70;

export function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let start = 0; start < bytes.length; start += 8192) {
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + 8192)) as string;
  }
  return btoa(text);
}

export function fromBase64(base64: string): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/**
 * A copy that `JSON.stringify` writes exactly. Given the original, it would refuse a bigint, and turn NaN into null and
 * a typed array into an object. A `Uint8Array` is bytes in an argument, and an array of numbers within `values`.
 */
export function exact(value: unknown, isTyped = false, depth = 0): unknown {
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value !== "object" || value === null) return value;
  if (depth > NESTING) throw new HlaError("CouldNotEncode", "a value is nested too deeply, or holds itself");
  if (value instanceof Uint8Array && !isTyped) return { $base64: toBase64(value) };
  if (Symbol.iterator in value && !(value instanceof Map)) {
    return Array.from(value as Iterable<unknown>, (item) => exact(item, isTyped, depth + 1));
  }
  const copy: Values = value instanceof Map ? (Object.fromEntries(value) as Values) : { ...value };
  for (const key in copy) copy[key] = exact(copy[key], isTyped || key === "values", depth + 1);
  return copy;
}
