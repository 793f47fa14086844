/** The package as Node loads it. */

import { createHash } from "node:crypto";
import { mkdir, open, readFile, rename, rm } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { deserialize, serialize } from "node:v8";
import { readModules } from "./files.js";
import { platform } from "./platform.js";
import { route } from "./route.js";

/** Makes the names in a folder survive a power loss. Windows cannot sync a folder, and has no need to. */
async function syncFolder(path: string): Promise<void> {
  if (process.platform === "win32") return;
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

platform.route = route;
platform.read = readModules;
platform.variable = (name) => process.env[name] || undefined;
platform.store = {
  hash: (text) => createHash("sha256").update(text).digest("hex"),
  async write(path, value) {
    const bytes = serialize(value);
    let folder = resolve(dirname(path));
    const firstNew = await mkdir(folder, { recursive: true, mode: 0o700 });
    const file = await open(path, "w", 0o600);
    await file
      .writeFile(bytes)
      .then(() => file.sync())
      .finally(() => file.close());
    await syncFolder(folder);
    while (firstNew && folder.length >= firstNew.length) await syncFolder((folder = dirname(folder)));
  },
  async finishSave(draft, path) {
    await (path === undefined ? rm(draft) : rename(draft, path));
    await syncFolder(dirname(draft));
  },
  read: async (path) => deserialize(await readFile(path)) as unknown,
};

export * from "./index.js";
