// A server, federates on its JSON API, and Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { chromium } from "playwright-core";

export const scratch = mkdtempSync(join(tmpdir(), "wshla-console-"));
export const ROAD = readFileSync(join(process.env.WSHLA_ROOT, "crates/server/tests/server/fom.xml"));
const children = [];
process.on("exit", () => {
  children.forEach((child) => child.kill("SIGKILL"));
  rmSync(scratch, { recursive: true, force: true });
});

/** Starts a program. `waitFor` resolves when its output matches a pattern. */
export function start(program, ...args) {
  const child = spawn(program, args);
  children.push(child);
  let output = "";
  const ended = once(child, "close");
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => child.emit("output", (output += text)));
  }
  async function waitFor(pattern) {
    while (!pattern.test(output)) {
      const hasEnded = await Promise.race([once(child, "output").then(() => false), ended]);
      assert.ok(!hasEnded || pattern.test(output), output);
    }
    return output.match(pattern);
  }
  return { child, waitFor, ended };
}

export async function serve(...args) {
  const folder = mkdtempSync(join(scratch, "data-"));
  const server = start(process.env.WSHLA, "serve", "--listen", "127.0.0.1:0", "--data-dir", folder, ...args);
  return { ...server, url: (await server.waitFor(/ready at (\S+)\n/))[1] };
}

export function launch() {
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return chromium.launch({ executablePath: process.env.CHROMIUM, args });
}

export class Federate {
  headers = {};
  last = 0;

  constructor(url, token) {
    this.url = url;
    if (token) this.headers.authorization = `Bearer ${token}`;
  }

  static async join(url, federation, name, fom = ROAD) {
    const federate = new Federate(url);
    await federate.call("connect");
    await federate.create(federation, fom).catch((error) => assert.match(error.message, /exists/));
    await federate.call("joinFederationExecution", { federation, name, federateType: "test" });
    return federate;
  }

  async request(path, body) {
    const init = { method: body ? "POST" : "GET", headers: this.headers, body: JSON.stringify(body) };
    const response = await fetch(this.url + path, init);
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.message);
    if (answer?.session) this.headers["wshla-session"] = answer.session;
    return answer;
  }

  call(service, args = {}) {
    return this.request(`/v1/rti/${service}`, args);
  }

  create(federation, fom = ROAD) {
    const modules = [{ name: "fom.xml", content: { $base64: fom.toString("base64") } }];
    return this.call("createFederationExecution", { federation, modules });
  }

  async until(name) {
    for (;;) {
      const { callbacks, last } = await this.request(`/v1/callbacks?after=${this.last}&limit=1`);
      this.last = last;
      assert.ok(callbacks[0], `no ${name} came`);
      if (callbacks[0].callback === name) return callbacks[0];
    }
  }

  async enterTime(lookahead = 1) {
    await this.call("enableTimeConstrained");
    await this.until("timeConstrainedEnabled");
    await this.call("enableTimeRegulation", { lookahead });
    await this.until("timeRegulationEnabled");
  }
}
