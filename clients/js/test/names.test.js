import assert from "node:assert/strict";
import { copyFile, mkdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { join } from "wshla";
import { first, modules, serve } from "./harness.js";

test("a folder gives its modules, and a misspelt federation gets a suggestion", async (t) => {
  const server = await serve(t);
  const folder = path.join(server.folder, "my modules");
  await mkdir(path.join(folder, "old.xml"), { recursive: true });
  await writeFile(path.join(folder, "pom.xml"), "\ufeff<project/>");
  await writeFile(path.join(folder, "._road.xml"), "\0");
  await assert.rejects(server.join("nobody", { modules: [folder] }), { name: "CouldNotOpenFOM", message: /no module/ });
  for (const module of modules) await copyFile(module, path.join(folder, path.basename(module)));
  for (const damaged of ["<?xml version='1.0'?>", "<html>Not found</html>"]) {
    await writeFile(path.join(folder, "cut.xml"), damaged);
    await assert.rejects(server.join("nobody", { modules: [folder] }), { message: /cut.xml/ });
  }
  await rm(path.join(folder, "cut.xml"));
  await server.join("alice", { modules: [folder] });
  const bob = await server.join("bob", { modules: [pathToFileURL(folder)] });
  assert.equal((await bob.register("Car.Truck")).class, "Car.Truck");
  await assert.rejects(join("raod", { url: server.url }), { message: /did you mean "road"/ });
});

test("a class is the same by its last name and by its path", async (t) => {
  const server = await serve(t);
  const content = "(FED (objects (class ObjectRoot (class Car (class Old)) (class Bus (class Old)))))";
  const [alice, bob] = [
    await server.join("alice"),
    await server.join("bob", { modules: [{ name: "old.fed", content }] }),
  ];
  await assert.rejects(bob.register("Old"), { name: "NameNotFound", message: /"Car.Old", "Bus.Old"/ });
  await assert.rejects(bob.register("HLAobjectRoot.Truck"), { name: "NameNotFound" });

  await alice.publishObjects("Truck", ["Position"]);
  const near = await alice.register("Car.Truck", "near", { region: { Kilometre: 1 } });
  const far = await alice.register("Truck", "far", { region: { Kilometre: 5 } });
  assert.deepEqual([far.class, await alice.owned(near)], ["Car.Truck", ["HLAprivilegeToDeleteObject", "Position"]]);

  // The second call moves the region of the first, so only the far truck is heard.
  await bob.subscribeObjects("Truck", ["Position"], { region: { Kilometre: 1 } });
  await bob.subscribeObjects("Car.Truck", ["Position"], { region: { Kilometre: 5 } });
  await alice.update(near, { Position: 1 });
  await alice.update(far, { Position: 5 });
  assert.equal((await first(bob, "reflectAttributeValues")).object, "far");

  const toys = "(FED (objects (class ObjectRoot (class Toy (class Truck)))))";
  await server.join("carol", { modules: [{ name: "toys.fed", content: toys }] });
  assert.equal((await alice.register("Truck")).class, "Car.Truck");
});

test("the registry gives a class's attributes and their order types", async (test) => {
  const { rti } = await (await serve(test)).join("alice");
  assert.ok((await rti.attributesOf("road", "Truck")).includes("Position"));
  assert.equal((await rti.ordersOf("road", "Truck")).get("Load"), "TimeStamp");
});
