/** Reads FOM modules from Node's file system, by the same rules as the Rust layer. */

import { readdir, readFile, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Platform } from "./platform.js";

/**
 * Whether a file is whole XML of another kind, such as a build file, and no web page that a failed download has left.
 * Without its zero bytes, UTF-16 reads as ASCII.
 */
function isOtherXml(content: Buffer): boolean {
  const text = content.toString("latin1").replaceAll("\0", "");
  return /^[\s\xbb-\xff]*</.test(text) && /(<\/[^<]*|\/)>$/.test(text.trim()) && !/objectModel|<html/i.test(text);
}

export const readModules: Platform["read"] = async (file) => {
  const path = typeof file === "string" ? file : fileURLToPath(file);
  if (!(await stat(path)).isDirectory()) return [{ name: basename(path), content: await readFile(path) }];
  const modules = [];
  for (const name of (await readdir(path)).filter((name) => /^[^.].*\.(xml|fdd|fed)$/is.test(name)).sort()) {
    if ((await stat(join(path, name))).isDirectory()) continue;
    const content = await readFile(join(path, name));
    if (!isOtherXml(content)) modules.push({ name, content });
  }
  if (modules.length === 0) throw new Error("it holds no module in a .xml, .fdd or .fed file");
  return modules;
};
