import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { connect, fromBase64, join, toBase64 } from "wshla";
import { first, modules, serve } from "./harness.js";

test("a late federate gets the objects and their values, and sees them go", async (t) => {
  const server = await serve(t);
  const alice = await server.join("alice");
  const truck = await alice.register("Car.Truck", "big");
  const load = { Goods: "Milk", Cooled: true, Axles: new Float32Array([1.5, NaN]), Seal: new Uint8Array([1, 2, 3]) };
  const papers = new Uint8Array(100_000).map((_, index) => index);
  await alice.update(truck, { Load: load, Serial: 2n ** 63n - 1n, Papers: toBase64(papers), Position: undefined });
  load.Goods = "Sand";
  const answering = first(alice, "none");

  const bob = await server.join("bob", { modules: [] });
  await bob.subscribeObjects("Car.Truck");
  await first(bob, "reflectAttributeValues");
  const seen = bob.objects.get("big");
  assert.deepEqual(seen.values.Load, { Goods: "Milk", Cooled: true, Axles: [1.5, "NaN"], Seal: [1, 2, 3] });
  assert.deepEqual([seen.class, seen.isLocal, seen.values.Serial], ["Car.Truck", false, "9223372036854775807"]);
  assert.deepEqual(fromBase64(seen.values.Papers), papers);

  await alice.close();
  assert.equal(await answering, undefined);
  await first(bob, "removeObjectInstance");
  assert.deepEqual([seen.exists, bob.objects.size], [false, 0]);
});

test("federates with different steps see each value at its time, even after its sender has left", async (t) => {
  const server = await serve(t);
  async function run(name, step, until) {
    const federate = await server.join(name, { step });
    await federate.subscribeObjects("Car");
    const car = await federate.register("Car");
    await federate.synchronize("ready", 2);
    const seen = [];
    for await (const { time, events } of federate.steps(until)) {
      seen.push(...events.filter((event) => "sentOrder" in event).map((event) => [time, event.values?.Position]));
      await federate.update(car, { Position: time });
    }
    if (name === "slow") await federate.update(car, { Position: 99 }, { time: 1.3 });
    await federate.close();
    return seen.map(String).join(" ");
  }
  const seen = await Promise.all([run("fast", 0.1, 2), run("slow", 0.3, 0.6)]);
  assert.deepEqual(seen, ["0.3,0 0.6,0.3 1.3,99 1.3,", "0.3,0 0.3,0.1 0.3,0.2"]);
});

test("an event-driven federate advances to each message, and no time is rounded", async (t) => {
  const server = await serve(t);
  const alice = await server.join("alice", { lookahead: 0, timeImplementation: "HLAinteger64Time" });
  const bob = await server.join("bob", { lookahead: 1 });
  await bob.subscribeInteractions("Stop");
  await alice.send("Stop", { Why: "ice" }, { tag: new Uint8Array([255]) });
  await alice.close();
  const { time, events } = await bob.advanceToNext(100);
  assert.deepEqual([time, events[0].values, events[0].tag], [1, { Why: "ice" }, { $base64: "/w==" }]);
  await bob.rti.timeAdvanceRequest({ time: 2n ** 60n + 1n });
  await assert.rejects(bob.nextEvent(), { name: "IllegalTimeArithmetic", message: /1152921504606846977/ });
  assert.equal(await bob.rti.queryLogicalTime(), "1152921504606846977");
});

test("mistakes name their remedy, and change nothing", async (t) => {
  const server = await serve(t);
  const { url } = server;
  const refused = (promise, name, message) => assert.rejects(promise, { name, message });
  await refused(join("road", { url }), "FederationExecutionDoesNotExist", /give FOM modules/);
  await refused(join("road", { url, modules: ["absent.xml"] }), "CouldNotOpenFOM", /^absent.xml: ENOENT/);
  await refused(join("road", { url, modules, step: 0 }), "InvalidLookahead", /more than 0/);
  await refused(connect({ url: "tcp://127.0.0.1" }), "ConnectionFailed", /the URL must be/);
  await refused(connect({ url, token: "wrong" }), "InvalidCredentials", /token/);
  const [alice, bob] = [await server.join("alice"), await server.join("bob")];
  await refused(alice.register("Carr"), "NameNotFound", /did you mean "Car"/);
  await refused(alice.send("Radoi"), "InteractionClassNotDefined", /did you mean "Radio"/);
  const car = await alice.register("Car", "red");
  await refused(bob.register("Car", "red"), "ObjectInstanceNameInUse", /"red"/);
  await alice.update(car, { Position: 1 });
  await refused(alice.update(car, { Positon: 2 }), "AttributeNotDefined", /did you mean "Position"/);
  await refused(alice.update(car, { Position: "far" }), "CouldNotEncode", /Position: expected HLAfloat64BE/);
  await refused(alice.update(car, { Position: 3 }, { time: NaN }), "TypeError", /time: expected a number/);
  await refused(alice.update("red", {}), "TypeError", /an object from register/);
  await refused(bob.update(car, {}), "ObjectInstanceNotKnown", /another federate/);
  await refused(alice.rti.timeAdvanceRequest({ when: 1 }), "TypeError", /there is no "when"; it takes time/);
  await refused(alice.steps().next(), "TimeRegulationIsNotEnabled", /join with a step/);
  assert.deepEqual([car.values, car.time], [{ Position: 1 }, undefined]);

  server.process.kill();
  await once(server.process, "exit");
  await first(bob, "connectionLost");
  await refused(bob.nextEvent(), "NotConnected", /./);
  await refused(connect({ url }), "ConnectionFailed", /ECONNREFUSED.*wshla serve/);
});

test("the standard services take raw values", async (t) => {
  const server = await serve(t);
  const alice = await server.join("alice");
  const rti = await connect({ url: server.url.replace("http", "ws"), values: "raw" });
  await rti.joinFederationExecution({ federation: "road", federateType: "radio" });
  await rti.subscribeInteractionClass({ class: "Radio" });
  assert.equal(await rti.nextCallback(0), undefined);
  await alice.send("Radio", { Text: "A" });
  assert.deepEqual(fromBase64((await rti.nextCallback()).values.Text), new Uint8Array([0, 0, 0, 1, 0, 65]));
  await rti[Symbol.asyncDispose]();
  await assert.rejects(rti.queryLogicalTime(), { name: "NotConnected" });
});

test("an evicted federate gets the reason from its loop, and closes quietly", async (t) => {
  for (const updates of [0, 20]) {
    const server = await serve(t);
    const alice = await server.join("alice", { step: 1 });
    const car = await alice.register("Car", "red");
    const run = async () => {
      for await (const { time } of alice.steps()) {
        const body = JSON.stringify({ federate: "alice" });
        if (time === 3) await fetch(`${server.url}/v1/federations/road/evict`, { method: "POST", body });
        await Promise.all(Array.from({ length: updates }, () => alice.update(car, { Position: time })));
      }
    };
    await assert.rejects(run(), { name: "FederateNotExecutionMember", message: /an admin has evicted this federate/ });
    await alice.close();
  }
});
