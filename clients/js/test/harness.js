import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { join } from "wshla";

const root = path.join(import.meta.dirname, "../../..");
const binary = process.env.WSHLA_BINARY ?? path.join(root, "target/debug/wshla");
export const modules = [
  "examples/road.xml",
  "examples/stretches.xml",
  "crates/federate/tests/trucks.xml",
  "crates/federate/tests/signs.xml",
].map((file) => path.join(root, file));

/** Starts a server that lasts as long as the test. Its `join` gives a federate of the federation "road". */
export async function serve(test, ...options) {
  const folder = await mkdtemp(path.join(tmpdir(), "wshla-"));
  const command = ["serve", "--listen", "127.0.0.1:0", "--data-dir", folder, ...options];
  const process = spawn(binary, command, { stdio: ["ignore", "pipe", "ignore"] });
  const [exited, federates] = [once(process, "exit"), []];
  test.after(async () => {
    await Promise.all(federates.map((federate) => federate.close()));
    process.kill();
    await exited;
    await rm(folder, { recursive: true });
  });
  const lines = createInterface(process.stdout)[Symbol.asyncIterator]();
  const lastWord = async () => (await lines.next()).value.split(" ").pop();
  const url = await lastWord();
  return {
    url,
    token: options.includes("--public-url") ? (await readFile(await lastWord(), "utf8")).trim() : undefined,
    folder,
    process,
    async join(name, settings) {
      const federate = await join("road", { url, name, modules, ...settings });
      federates.push(federate);
      return federate;
    },
  };
}

/** Carries connections to a server. It can cut them, and refuse new ones. It counts the bytes that it carries. */
export async function relay(test, url) {
  const sockets = new Set();
  const server = createServer((near) => {
    if (!handle.isOpen) return near.destroy();
    const far = connect(new URL(url).port, "127.0.0.1");
    near.pipe(far).pipe(near);
    for (const socket of [near, far]) sockets.add(socket.setNoDelay().on("error", () => {}));
    for (const socket of [near, far]) socket.on("data", ({ length }) => (handle.bytes += length));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const handle = {
    url: `http://127.0.0.1:${server.address().port}`,
    isOpen: true,
    bytes: 0,
    cut: () => sockets.forEach((socket) => socket.destroy()),
  };
  test.after(() => {
    handle.cut();
    server.close();
  });
  return handle;
}

export async function first(federate, kind) {
  for await (const event of federate.events()) if (event.callback === kind) return event;
}
