// The console in Chromium. With SHOTS set to a folder, each view is also saved there as a screenshot, in light and dark.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { after, test } from "node:test";

import { Federate, ROAD, launch, serve, start } from "./harness.js";

const [browser, server] = await Promise.all([launch(), serve()]);
after(async () => {
  await browser.close();
  server.child.kill();
});

/** Opens a page. Its test fails on an uncaught error, a breach of the page's policy, or a request to another host. */
async function visit(t, url) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (line) => /Failed to load resource/.test(line.text()) || faults.push(line.text()));
  page.on("request", (sent) => new URL(sent.url()).origin === new URL(url).origin || faults.push(sent.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

async function screenshot(page, name) {
  for (const colorScheme of process.env.SHOTS ? ["dark", "light"] : []) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: `${process.env.SHOTS}/${name}-${colorScheme}.png` });
  }
}

const see = (place, text) => place.getByText(text).first().waitFor();
const press = (place, name) => place.getByRole("button", { name, exact: true }).click();
const open = (page, name) => page.getByRole("link", { name, exact: true }).click();
const region = (page, name) => page.getByRole("region", { name, exact: true });

async function drop(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...content]],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

test("a federation is created from dropped files, and its FOM is searched", async (t) => {
  const page = await visit(t, server.url);
  await see(page, "There is no federation yet.");
  await drop(page, "broken.xml", Buffer.from("<objectModel><objects>"));
  await press(page, "Create");
  await see(page.getByRole("alert"), /broken\.xml/);
  await press(page, "Remove broken.xml");
  await drop(page, "road.xml", Buffer.from(`\ufeff${ROAD}`.replace("UTF-8", "UTF-16"), "utf16le"));
  await region(page, "New federation").getByLabel("Name").fill("main / road?");
  await screenshot(page, "home");
  await page.keyboard.press("Enter");
  await see(page, "No federate has joined yet.");
  assert.equal(await page.locator("h1").textContent(), "main / road?");
  await open(page, "FOM");
  await page.getByLabel("Search the FOM").fill("metres");
  await press(region(page, "FOM"), "Point · Metres");
  await see(region(page, "Point"), "HLAinteger32BE");
  await press(page, "Destroy");
  await screenshot(page, "dialog");
  await press(page.getByRole("dialog"), "Destroy");
  await see(page, "There is no federation yet.");
});

test("the demo is watched, plotted, paused, stepped and sent an interaction", async (t) => {
  const demo = start(process.env.WSHLA, "demo");
  t.after(() => demo.child.kill("SIGKILL"));
  const page = await visit(t, (await demo.waitFor(/http:\/\/[\d.:]+/))[0]);
  await open(page, "orbits");
  await page.getByRole("row", { name: /^Frost \S+ soap Active [1-9]/ }).waitFor();
  assert.equal(await region(page, "Time line").getByRole("img").count(), 5);
  await screenshot(page, "overview");

  await open(page, "Objects");
  await page.getByRole("row", { name: /Body Ember/ }).click();
  await see(region(page, "Object"), "registered by Ember");
  await press(page, "Plot State.X");
  await page.waitForFunction(
    (enough) => new Set(document.querySelector(".plot polyline")?.getAttribute("points").match(/,\S+/g)).size > enough,
    process.env.SHOTS ? 25 : 5,
  );
  await screenshot(page, "objects");

  await open(page, "Interactions");
  await see(page, /^Live$/);
  await page.getByLabel("Body", { exact: true }).fill("Tide");
  await press(page, "Join and send");
  await page.getByRole("row", { name: /Boost console – Body: "Tide"/ }).waitFor();
  await open(page, "Declarations");
  await page.getByRole("row", { name: /^Body object Sol Ember/ }).waitFor();
  await screenshot(page, "declarations");
  await open(page, "FOM");
  await see(region(page, "Body"), "BodyState");
  await screenshot(page, "fom");

  await open(page, "Overview");
  await press(page, "Pause");
  const time = Number((await page.getByText(/Paused at/).textContent()).match(/\d+/)[0]);
  await see(page, `Waits for ${time + 1}`);
  await press(page, "Step");
  await see(page, `Paused at ${time + 1}`);
  await screenshot(page, "paused");
  await press(page, "Pace");
  await page.keyboard.type("20\n");
  await see(page, "Paced at 20 a second");
  await press(page, "Run");
  await see(page, "Running");
});

test("the one stalled federate of eight is found and evicted, by keyboard", async (t) => {
  const all = [];
  for (const name of ["Radar", "Tower", "Weather", "Ground", "Flight 12", "Flight 47", "Logger", "Viewer"]) {
    all.push(await Federate.join(server.url, "airfield", name));
    await all.at(-1).enterTime(name === "Weather" ? 2 : 1 + (all.length % 3));
  }
  await all[0].call("registerFederationSynchronizationPoint", { label: "runway clear" });
  for (const [index, federate] of all.entries()) {
    if (index === 2) continue;
    await federate.call("synchronizationPointAchieved", { label: "runway clear" });
    await federate.call("timeAdvanceRequest", { time: 5 + 5 * (index % 2) });
  }
  const page = await visit(t, `${server.url}/#/airfield`);
  await page.getByRole("row", { name: /^Weather .* Holds others up/ }).waitFor();
  assert.equal(await page.getByText("Holds others up").count(), 1);
  await screenshot(page, "stalled");
  await open(page, "See why");
  await see(region(page, "Time advance").first(), /"Weather" holds back time/);
  await press(page, "Explain");
  await see(page, "No object of the class Car exists");
  await screenshot(page, "why");

  await open(page, "Overview");
  await see(page, "Holds others up");
  while ((await page.evaluate(() => document.activeElement.ariaLabel)) !== "Evict Weather")
    await page.keyboard.press("Tab");
  for (const key of ["Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  assert.equal((await all[0].until("timeAdvanceGrant")).time, 5);
});

test("a federation is saved and restored", async (t) => {
  const federate = await Federate.join(server.url, "saved", "only");
  const page = await visit(t, `${server.url}/#/saved`);
  await press(page, "Save");
  await page.keyboard.type("noon\n");
  await see(page, "Saving noon");
  await federate.until("initiateFederateSave");
  await federate.call("federateSaveBegun");
  await federate.call("federateSaveComplete");
  await see(page, "Running");
  await press(page, "Restore");
  await page.keyboard.press("Enter");
  assert.equal((await federate.until("initiateFederateRestore")).label, "noon");
});

test("the form has controls for records, variants, arrays and exact integers", async (t) => {
  const receiver = await Federate.join(
    server.url,
    "kinds",
    "receiver",
    readFileSync(new URL("kinds.xml", import.meta.url)),
  );
  await receiver.call("subscribeInteractionClass", { class: "Order" });
  const page = await visit(t, `${server.url}/#/kinds/interactions`);
  const control = (label) => page.getByLabel(label, { exact: true });
  await see(page, /^Live$/);
  await control("Serial").fill("many");
  await press(page, "Join and send");
  await see(page.getByRole("alert"), /Serial/);
  await control("Serial").fill("9007199254740993");
  await control("Urgent").selectOption("true");
  await control("Goal.Kind").selectOption("Drive");
  await press(page, "Add an element");
  await control("Goal.Route[0].East").fill("-1.5");
  await control("Note").fill("grüß dich");
  await control("Send Blob").uncheck();
  await press(page, "Join and send");
  assert.deepEqual((await receiver.until("receiveInteraction")).values, {
    Serial: "9007199254740993",
    Urgent: true,
    Goal: { Kind: "Drive", Route: [{ North: 0, East: -1.5 }] },
    Note: "grüß dich",
  });
  await see(region(page, "Log"), "grüß dich");
  await page.evaluate(() => scrollTo(0, 0));
  await screenshot(page, "interactions");
});

test("names and values that look like markup stay text", async (t) => {
  const markup = `<img src=x onerror="alert(1)">`;
  const federate = await Federate.join(server.url, markup, markup);
  await federate.call("publishObjectClassAttributes", { class: "Car", attributes: ["Place"] });
  await federate.call("publishInteractionClass", { class: "Chat" });
  await federate.call("reserveObjectInstanceName", { name: markup });
  await federate.call("registerObjectInstance", { class: "Car", name: markup });
  await federate.call("registerFederationSynchronizationPoint", { label: markup });
  const page = await visit(t, server.url);
  await open(page, markup);
  for (const [view, place] of [
    ["Overview", "Synchronization points"],
    ["Objects", "Object"],
    ["Declarations", "Declarations"],
    ["Why", "Synchronization point"],
  ]) {
    await open(page, view);
    await see(region(page, place), markup);
    assert.equal(await page.locator("main img").count(), 0);
  }
  await open(page, "Interactions");
  await see(page, /^Live$/);
  await federate.call("sendInteraction", { class: "Chat", values: { Text: "<b>bold</b>" } });
  await see(region(page, "Log"), "<b>bold</b>");
});

test("the registry is searched, a federation is described, and a listed federate joins when invited", async (t) => {
  const hub = await serve();
  const other = await serve("--registry", hub.url);
  t.after(() => [hub, other].forEach(({ child }) => child.kill()));
  const put = (path, body) => fetch(hub.url + path, { method: "PUT", body: JSON.stringify(body) });
  await Federate.join(hub.url, "airfield", "Tower");
  await Federate.join(other.url, "harbour", "Pilot", readFileSync(new URL("kinds.xml", import.meta.url)));
  const offer = { description: "Wind and <b>rain</b> for any region", labels: ["environment"] };
  await Promise.all([put("/v1/registry/federates/Weather", offer), put("/v1/registry/federates/Gone", {})]);

  const page = await visit(t, `${hub.url}/#/airfield/registry`);
  await see(region(page, "Where federates connect"), `${hub.url}/soap?wsdl`);
  await press(page, "Edit");
  await page.getByLabel("Description").fill("Ground traffic <img src=x> at a small airport");
  await page.keyboard.press("Tab");
  await page.keyboard.type(`${"x".repeat(101)}\n`);
  await see(page.getByRole("dialog").getByRole("alert"), "100 bytes");
  await page.getByLabel("Labels").fill("air, training, air,");
  await screenshot(page, "describe");
  await page.keyboard.press("Enter");
  await see(region(page, "About"), "<img src=x>");

  const listed = region(page, "Listed federates");
  await page.route("**/invite", (route) => route.continue({ postData: '{"federate": "Left"}' }), { times: 1 });
  await press(listed, "Invite Gone");
  await see(listed.getByRole("alert"), "is listed");
  await listed.getByRole("button", { name: "Invite Weather" }).press("Enter");
  await see(page.getByRole("status"), "Weather is invited");
  const [invitation] = (await (await put("/v1/registry/federates/Weather", offer)).json()).invitations;
  await Federate.join(invitation.endpoints.server, invitation.federation, "Weather");
  await see(listed, /^Joined$/);
  assert.ok(await listed.getByRole("button", { name: "Invite Weather" }).isDisabled());
  await screenshot(page, "entry");
  assert.equal(await page.locator("main img, main b").count(), 0);

  await open(page, "Federations");
  const [registry, harbour] = [region(page, "Registry"), page.getByRole("link", { name: "harbour" })];
  assert.equal(await harbour.getAttribute("href"), `${other.url}/#/harbour/overview`);
  await see(registry, "<img src=x>");
  assert.equal(await registry.getByText("Other server").count(), 1);
  await screenshot(page, "registry");
  await press(registry, "training");
  await harbour.waitFor({ state: "detached" });
  await registry.getByLabel("FOM class").fill("Order");
  await see(registry, "No federation matches.");
  await registry.getByLabel("Label").fill("");
  await harbour.waitFor();
  await see(registry, "1 federation");
  await registry.getByLabel("Name").fill("air");
  await see(registry, "No federation matches.");
});

test("a gateway shows a federation's entry, and asks for nothing that only its upstream RTI has", async (t) => {
  const gateway = await serve("--upstream", server.url);
  t.after(() => gateway.child.kill());
  await Federate.join(server.url, "upstream", "Native");
  const page = await visit(t, gateway.url);
  const refused = [];
  page.on("response", (response) => response.ok() || refused.push(response.url()));
  await open(page, "upstream");
  await see(region(page, "Members"), "Native");
  await see(page, "not watched or steered");
  await see(page, "No federate has listed itself.");
  await screenshot(page, "gateway");
  assert.deepEqual(await page.locator("nav a").allTextContents(), ["Federations", "Registry"]);
  assert.deepEqual([await page.locator("main button").count(), refused], [0, []]);
});

test("100,000 objects are paged and searched", async (t) => {
  const federate = await Federate.join(server.url, "crowd", "maker");
  await federate.call("publishObjectClassAttributes", { class: "Car", attributes: ["Place"] });
  await federate.request("/v1/rpc", [
    ...Array(100_000).fill({ method: "registerObjectInstance", params: { class: "Car" } }),
    { id: 1, method: "queryLogicalTime" },
  ]);
  const page = await visit(t, `${server.url}/#/crowd/objects`);
  await see(page, "1–15 of 100,000");
  await press(page, "Previous page");
  await see(page, "99,991–100,000 of 100,000");
  await screenshot(page, "crowd");
  await page.getByLabel("Search by name").fill("object9999");
  await see(page, "11 in all");
});

test("behind a proxy with a path prefix, a token is asked for and its role is kept to", async (t) => {
  const proxy = createServer((incoming, outgoing) => {
    if (!incoming.url.startsWith("/hla")) return outgoing.writeHead(404).end();
    const { method, headers } = incoming;
    const passed = request(guarded.url + incoming.url, { method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(passed.on("error", () => outgoing.destroy()));
  });
  await new Promise((listening) => proxy.listen(0, "127.0.0.1", listening));
  const url = `http://127.0.0.1:${proxy.address().port}/hla`;
  const guarded = await serve("--public-url", url);
  const [, tokenFile] = await guarded.waitFor(/token is in the file (\S+)\n/);
  const admin = new Federate(guarded.url, readFileSync(tokenFile, "utf8").trim());
  await admin.call("connect");
  await Promise.all([admin.create("open"), admin.create("secret")]);
  const { token, id } = await admin.request("/v1/tokens", { role: "observer", federations: ["open"] });

  const page = await visit(t, url);
  t.after(() => (guarded.child.kill(), proxy.close().closeAllConnections()));
  await page.getByLabel("Token").fill("wrong");
  await press(page, "Sign in");
  await see(page.getByRole("alert"), /token/);
  await screenshot(page, "sign-in");
  await page.getByLabel("Token").fill(token);
  await press(page, "Sign in");
  await see(page, "open");
  assert.equal(await page.getByText(/secret|New federation/).count(), 0);
  await open(page, "open");
  await open(page, "Interactions");
  await see(page, /^Live$/);
  assert.equal(await page.getByRole("button", { name: /Destroy|Pause|send/ }).count(), 0);
  await fetch(`${guarded.url}/v1/registry/federates/guest`, { method: "PUT", headers: admin.headers });
  await open(page, "Registry");
  await Promise.all([see(page, "guest"), see(page, "FOM modules")]);
  assert.equal(await page.getByRole("button", { name: /Edit|Invite/ }).count(), 0);
  await fetch(`${guarded.url}/v1/tokens/${id}`, { method: "DELETE", headers: admin.headers });
  await page.getByLabel("Token").waitFor();
});
