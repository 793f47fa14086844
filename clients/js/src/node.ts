/** The package as Node loads it. */

import { createHash } from "node:crypto";
import { mkdir, open, readFile, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { deserialize, serialize } from "node:v8";
import { readModules } from "./files.js";
import { platform } from "./platform.js";
import { route } from "./route.js";

platform.route = route;
platform.read = readModules;
platform.variable = (name) => process.env[name] || undefined;
platform.store = {
  hash: (text) => createHash("sha256").update(text).digest("hex"),
  async write(path, value) {
    const bytes = serialize(value);
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    const file = await open(path, "w", 0o600);
    await file
      .writeFile(bytes)
      .then(() => file.sync())
      .finally(() => file.close());
  },
  finishSave: (draft, path) => (path === undefined ? rm(draft) : rename(draft, path)),
  read: async (path) => deserialize(await readFile(path)) as unknown,
};

export * from "./index.js";
