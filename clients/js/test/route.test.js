import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { connect as dial } from "node:net";
import path from "node:path";
import { test } from "node:test";
import { connect, find, join, offer } from "wshla";
import { proxyFor } from "../dist/proxies.js";
import { first, modules, serve } from "./harness.js";

/** A forward proxy that wants a password, and takes every host for loopback. With a key and a certificate, it has TLS. */
async function forwardProxy(t, tls) {
  const [targets, sockets] = [[], new Set()];
  const server = (tls ? https.createServer(tls) : http.createServer()).on("connect", ({ url, headers }, near) => {
    sockets.add(near.on("error", () => {}));
    if (headers["proxy-authorization"] !== `Basic ${btoa("me:p@ss")}`) return near.end("HTTP/1.1 407 Who\r\n\r\n");
    targets.push(url);
    const far = dial(url.split(":")[1], "127.0.0.1", () => near.write("HTTP/1.1 200 OK\r\n\r\n"));
    sockets.add(far.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const [host, cut] = [`127.0.0.1:${server.address().port}`, () => sockets.forEach((socket) => socket.destroy())];
  t.after(() => (cut(), server.close()));
  return { host, url: `${tls ? "https" : "http"}://me:p%40ss@${host}`, targets, cut };
}

function setVariables(t, variables) {
  const before = process.env;
  process.env = variables;
  t.after(() => (process.env = before));
}

const authority = ({ folder }) => path.join(folder, "tls/ca.pem");

test("the variables name a proxy and an authority, and loopback goes straight", async (t) => {
  const [server, proxy] = [await serve(t, "--public-url", "https://rti.test"), await forwardProxy(t)];
  const [{ token }, target] = [server, `rti.test:${new URL(server.url).port}`];
  setVariables(t, { HTTPS_PROXY: proxy.url, HTTP_PROXY: proxy.url, WSHLA_CA: authority(server) });
  const near = await server.join("near", { token });
  assert.deepEqual(proxy.targets, []);
  const far = await server.join("far", { token, url: `https://${target}` });
  await far.subscribeObjects("Car");
  proxy.cut();
  await near.update(await near.register("Car"), { Position: 7 });
  assert.deepEqual((await first(far, "reflectAttributeValues")).values, { Position: 7 });
  assert.deepEqual(new Set(proxy.targets), new Set([target]));
});

test("the variables are read as the Rust client reads them", () => {
  const cases = readFileSync(new URL("../../../crates/net/tests/proxy-variables.txt", import.meta.url), "utf8");
  for (const line of cases.trim().split("\n").slice(1)) {
    const [url, variables, expected] = line.split(" | ");
    let outcome;
    try {
      const found = proxyFor(new URL(url), Object.fromEntries(variables.split("; ").map((one) => one.split("="))));
      const port = found?.port || (found?.protocol === "https:" ? 443 : 80);
      outcome = found ? `${found.protocol}//${found.hostname}:${port}` : "direct";
    } catch (error) {
      outcome = error.message;
    }
    assert.ok(outcome.startsWith(expected) && !outcome.includes("secret"), `${line}: ${outcome}`);
  }
});

test("a proxy can have TLS of its own", async (t) => {
  const server = await serve(t);
  const [key, cert] = ["proxy.key", "proxy.pem"].map((name) => path.join(server.folder, name));
  const options = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=proxy".split(" ");
  const names = ["-addext", "subjectAltName=IP:127.0.0.1"];
  execFileSync("openssl", [...options, ...names, "-keyout", key, "-out", cert], { stdio: "ignore" });
  const proxy = await forwardProxy(t, { key: readFileSync(key), cert: readFileSync(cert) });
  const refusal = new RegExp(`no tunnel through the proxy at ${proxy.host}: .*certificate`);
  await assert.rejects(connect({ url: server.url, proxy: proxy.url, ca: authority(server) }), refusal);
  appendFileSync(cert, readFileSync(authority(server)));
  for (const url of [server.url, server.url.replace("http", "https")]) {
    await (await join("road", { url, modules, proxy: proxy.url, ca: cert })).close();
  }
  assert.equal(proxy.targets.length, 2);
});

test("what a registry gives is joined by the way that it was asked", async (t) => {
  const [server, proxy] = [await serve(t), await forwardProxy(t)];
  await server.join("near");
  const way = { url: server.url.replace("http", "https"), ca: authority(server), proxy: proxy.url };
  await (await offer("guest", way)).close();
  const [found] = await find(way);
  const before = proxy.targets.length;
  await (await join(found)).close();
  assert.ok(before > 0 && proxy.targets.length > before);
  assert.ok(!JSON.stringify(found).includes("p%40ss"));
});

test("a failure on the way names its cause, and no password", async (t) => {
  const [server, other, proxy] = await Promise.all([serve(t), serve(t), forwardProxy(t)]);
  const secure = server.url.replace("http", "https");
  for (const [way, cause] of [
    [{ proxy: `http://me:secret@${proxy.host}` }, `the proxy at ${proxy.host} refused with 407; give its user`],
    [{ proxy: "me:secret@nowhere" }, "a proxy's URL must be"],
    [{ url: secure, ca: "missing.pem" }, "cannot use missing.pem"],
    [{ url: secure, ca: authority(other) }, "certificate"],
    // The server's certificate is for the proxy's address, but not for this one.
    [{ url: secure.replace("127.0.0.1", "127.0.0.2"), ca: authority(server), proxy: proxy.url }, "127.0.0.2 is not in"],
  ]) {
    for (const attempt of [connect, find]) {
      const { name, message } = await attempt({ url: server.url, ...way }).catch((error) => error);
      assert.ok(name === "ConnectionFailed" && message.includes(cause) && !message.includes("secret"), message);
    }
  }
});
