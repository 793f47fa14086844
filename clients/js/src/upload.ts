/** Sends FOM modules in few bytes, to an RTI that has applied `wshla.fomModules`. The Rust client has the same rules. */

import type { Module } from "./values.js";

/** A smaller module is sent as it is. It is often the federate's own, and a reference to that would cost a round trip. */
const LEAST_BYTES = 8 << 10;

function startsWith(bytes: Uint8Array, ...start: number[]): boolean {
  return start.every((byte, index) => bytes[index] === byte);
}

/** Replaces each large module that is neither a ZIP archive nor compressed. */
function replaceLarge(
  modules: Module[],
  replace: (name: string, bytes: Uint8Array) => Promise<Module>,
): Promise<Module[]> {
  const replaced = modules.map(async (module) => {
    if (typeof module === "string") return module;
    const bytes = typeof module.content === "string" ? new TextEncoder().encode(module.content) : module.content;
    if (!(bytes instanceof Uint8Array) || bytes.length < LEAST_BYTES) return module;
    return startsWith(bytes, 0x50, 0x4b) || startsWith(bytes, 0x1f, 0x8b) ? module : replace(module.name, bytes);
  });
  return Promise.all(replaced);
}

export function compressed(modules: Module[]): Promise<Module[]> {
  return replaceLarge(modules, async (name, bytes) => {
    const stream = new Blob([bytes.slice()]).stream().pipeThrough(new CompressionStream("gzip"));
    return { name, content: new Uint8Array(await new Response(stream).arrayBuffer()) };
  });
}

/**
 * The modules, with a reference in place of each large one. It gives `undefined` if there is no large one, or if the
 * page has no secure context and so cannot hash. A module that is not in UTF-8 gets a reference that matches nothing.
 */
export async function referred(modules: Module[]): Promise<Module[] | undefined> {
  if (!globalThis.crypto?.subtle) return undefined;
  const replaced = await replaceLarge(modules, async (name, bytes) => {
    const text = bytes.slice(startsWith(bytes, 0xef, 0xbb, 0xbf) ? 3 : 0);
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", text));
    return `wshla-sha256:${Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("")}:${name}`;
  });
  return replaced.some((module, index) => module !== modules[index]) ? replaced : undefined;
}
