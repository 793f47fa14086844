import assert from "node:assert/strict";
import { cp, readdir, rename, rm, stat } from "node:fs/promises";
import { test } from "node:test";
import { first, modules, serve } from "./harness.js";

const refused = (promise, name, message) => assert.rejects(promise, { name, message });

async function positions(federate, count) {
  const seen = [];
  while (seen.length < count) seen.push((await first(federate, "reflectAttributeValues")).values.Position);
  return seen;
}

test("a subscriber gets only what is in its region, as both move", async (t) => {
  const server = await serve(t);
  const [alice, bob] = [await server.join("alice"), await server.join("bob")];
  await bob.subscribeObjects("Car");
  await bob.subscribeObjects("Car", undefined, { region: { Kilometre: [0, 10] } });
  await bob.subscribeInteractions("Radio", { region: { Kilometre: [5, 10] } });
  await alice.register("Car", "far", { region: { Kilometre: 50 } });
  const car = await alice.register("Car", "near", { region: { Kilometre: 1 } });
  const drive = (at) => [alice.place(car, { Kilometre: at }), alice.update(car, { Position: at })];
  await Promise.all([9, 10, 3].flatMap(drive));
  // A car that enters brings its last value.
  assert.deepEqual([await positions(bob, 3), [...bob.objects.keys()]], [[9, 10, 3], ["near"]]);
  await bob.subscribeObjects("Car", undefined, { region: { Kilometre: [10, 20] } });
  await Promise.all([4, 11].flatMap(drive));
  assert.deepEqual(await positions(bob, 2), [4, 11]);

  await Promise.all([4, 5, 10].map((at) => alice.send("Radio", { Text: `${at}` }, { region: { Kilometre: at } })));
  assert.equal((await first(bob, "receiveInteraction")).values.Text, "5");
  await refused(alice.place(car, { Kilometre: 100 }), "InvalidRangeBound", /upper <= 100/);
  await refused(alice.place(car, { Kilometre: 0.5 }), "TypeError", /a whole number/);
  await refused(alice.place(car, { Lane: 1 }), "InvalidRegion", /each of Kilometre/);
  await refused(alice.register("Car", undefined, { region: { Lane: 1 } }), "InvalidRegionContext", /lacks.*Lane/);
});

test("an attribute without the dimensions travels without the region", async (t) => {
  const server = await serve(t);
  const [alice, bob] = [await server.join("alice"), await server.join("bob")];
  await bob.subscribeObjects("Sign", undefined, { region: { Kilometre: [0, 10] } });
  const sign = await alice.register("Sign", "sign", { region: { Kilometre: 50 } });
  await alice.update(sign, { Limit: 80, Maker: "Acme" });
  assert.deepEqual((await first(bob, "reflectAttributeValues")).values, { Maker: "Acme" });
});

test("an object is handed over whole, and its last update outlives its new owner", async (t) => {
  const server = await serve(t);
  const [alice, bob] = [await server.join("alice", { step: 1 }), await server.join("bob", { step: 1 })];
  await Promise.all([alice.subscribeObjects("Car"), bob.subscribeObjects("Car")]);
  const car = await alice.register("Car", "red");
  const advance = (time) => Promise.all([alice.advance(time), bob.advance(time)]);
  await advance(1);
  const seen = bob.objects.get("red");
  await bob.acquire(seen);
  const [{ events }] = await advance(2);
  await alice.release(car, events.find((event) => event.callback === "requestAttributeOwnershipRelease").attributes);
  await advance(3);
  assert.deepEqual([await alice.owned(car), await bob.owned(seen)], [[], ["HLAprivilegeToDeleteObject", "Position"]]);
  await bob.update(seen, { Position: 7 });
  await bob.close();
  await alice.advance(4);
  assert.deepEqual([car.values, car.exists], [{ Position: 7 }, false]);
});

test("new federates go on from a save as the old ones did", async (t) => {
  const server = await serve(t);
  async function run(name, restores) {
    const federate = await server.join(name, { step: 1, saves: `${server.folder}/federates` });
    if (restores) await federate.restore("two/2", 2);
    else {
      federate.state.seen = new Map();
      await federate.subscribeObjects("Car", undefined, { region: { Kilometre: [0, 10] } });
      await federate.synchronize("subscribed", 2);
      await federate.register("Car", name, { region: { Kilometre: 0 } });
    }
    const car = federate.objects.get(name);
    for await (const { time, events } of federate.steps(6)) {
      for (const { values } of events) if (values) federate.state.seen.set(time, values.Position);
      await federate.place(car, { Kilometre: time === 3 ? 50 : time });
      await federate.update(car, { Position: (car.values.Position ?? 0) + 1 });
      if (time === 2 && name === "alice") await federate.save("two/2");
    }
    await federate.close();
    return [...federate.state.seen].join(" ");
  }
  for (const restores of [false, true]) {
    const seen = await Promise.all([run("alice", restores), run("bob", restores)]);
    assert.deepEqual(seen, ["1,1 2,2 3,3 5,5", "1,1 2,2 3,3 5,5"]);
  }
});

test("a restore takes back time and objects, and a part that fails says why", async (t) => {
  const server = await serve(t);
  const saves = `${server.folder}/federates`;
  const alice = await server.join("alice", { saves });
  await refused(alice.restore("start"), "RTIinternalError", /there is none/);
  const kept = await alice.register("Car");
  await alice.update(kept, { Position: 1 });
  await alice.save("start");
  await first(alice, "federationSaved");
  const later = await alice.register("Car");
  await Promise.all([alice.update(kept, { Position: 2 }), alice.advance(5)]);
  alice.state.unclonable = () => {};
  await alice.save("start");
  await refused(alice.nextEvent(), "RTIinternalError", /could not save.*could not be cloned/);
  await alice.restore("start");
  assert.deepEqual([alice.time, alice.state, kept.values, later.exists], [0, {}, { Position: 1 }, false]);
  assert.equal(alice.objects.get(kept.name), kept);

  const bob = await server.join("bob");
  await refused(bob.save("both"), "RTIinternalError", /join with a folder/);
  await alice.save("both");
  await Promise.all([first(alice, "federationNotSaved"), first(bob, "federationNotSaved")]);
  await bob.close();
  assert.deepEqual(await readdir(saves), ["road.start.alice.save"]);
  await rm(saves, { recursive: true });
  await refused(alice.restore("start"), "RTIinternalError", /ENOENT.*road.start.alice.save/);
});

test("a restore with the file of another server's save is refused", async (t) => {
  const [one, other] = [await serve(t), await serve(t)];
  const saves = `${one.folder}/federates`;
  const [alice, twin] = [await one.join("alice", { saves }), await other.join("alice", { saves })];
  for (const [run, federate] of [alice, twin].entries()) {
    federate.state.run = run;
    await federate.save("noon");
    await first(federate, "federationSaved");
  }
  await refused(alice.restore("noon"), "RTIinternalError", /of another save with this label/);
  assert.deepEqual(alice.state, { run: 0 });
});

test("a save is private, takes any label, and is restored even if its draft was not renamed", async (t) => {
  const server = await serve(t);
  const [saves, label] = [`${server.folder}/federates`, "учения".repeat(20)];
  const alice = await server.join("alice", { saves });
  await alice.save(label);
  await refused(alice.restore(label), "SaveInProgress", /has not been made/);
  await first(alice, "federationSaved");
  const file = `${saves}/${(await readdir(saves))[0]}`;
  assert.equal((await stat(file)).mode & 0o777, 0o600);
  await rename(file, file.replace(/save$/, "draft"));
  await alice.restore(label);
  await assert.rejects(server.join(undefined, { saves }), /needs a name/);
});

test("a save that version 0.1.0 made is restored, with its objects, regions and state", async (t) => {
  const server = await serve(t);
  await cp(new URL("saved-by-0.1.0", import.meta.url), server.folder, { recursive: true });
  const settings = { step: 1, saves: `${server.folder}/federates`, modules: modules.slice(0, 2) };
  const alice = await server.join("alice", settings);
  await alice.restore("noon");
  const car = alice.objects.get("red");
  assert.deepEqual([alice.time, alice.state, car.values], [1, { fuel: new Map([["red", 40]]) }, { Position: 20 }]);
  await refused(alice.place(car, { Lane: 1 }), "InvalidRegion", /each of Kilometre/);
  await alice.place(car, { Kilometre: 5 });
  assert.equal((await alice.steps().next()).value.time, 2);
});
