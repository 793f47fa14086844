import assert from "node:assert/strict";
import { test } from "node:test";
import { modules, relay, serve } from "./harness.js";

const names = (count) => Array.from({ length: count }, (_, number) => `car${number}`);

/**
 * Counts the round trips of some work. The answers to a federate's calls are held back until it has none on the way, and
 * are then given all at once.
 */
async function roundTrips({ rti: { session } }, work) {
  const call = session.call.bind(session);
  let [count, round] = [0, undefined];
  session.call = (...args) => {
    const result = call(...args);
    if (!round) {
      const results = [];
      const over = new Promise(setImmediate).then(() => {
        [count, round] = [count + 1, undefined];
        return Promise.allSettled(results);
      });
      round = { results, over };
    }
    round.results.push(result.catch(() => {}));
    return round.over.then(() => result);
  };
  await work();
  delete session.call;
  return count;
}

test("many objects are registered, placed, handed over and deleted in as many round trips as a few", async (test) => {
  const costs = async (count) => {
    const server = await serve(test);
    const [alice, bob] = [await server.join("alice"), await server.join("bob")];
    await bob.subscribeObjects("Car");
    let cars;
    const all = (objects, work) => () => Promise.all([...objects].map(work));
    const registering = await roundTrips(alice, async () => (cars = await alice.registerAll("Car", names(count))));
    assert.deepEqual(
      cars.map((car) => car.name),
      names(count),
    );
    while (bob.objects.size < count) await bob.nextEvent();
    return [
      registering,
      await roundTrips(
        alice,
        all(cars, (car) => alice.place(car, { Kilometre: 3 })),
      ),
      await roundTrips(
        bob,
        all(bob.objects.values(), (car) => bob.acquire(car, ["Position"])),
      ),
      await roundTrips(
        alice,
        all(cars, (car) => alice.release(car, ["Position"])),
      ),
      await roundTrips(
        alice,
        all(cars, (car) => alice.delete(car)),
      ),
      await roundTrips(
        alice,
        all(cars, () => alice.register("Truck")),
      ),
    ];
  };
  const few = await costs(2);
  assert.deepEqual(await costs(500), few);
  assert.ok(Math.max(...few) <= 6, String(few));
});

test("a name that is not free is named, and leaves no object and no reservation", async (test) => {
  const server = await serve(test);
  const [alice, bob] = [await server.join("alice"), await server.join("bob")];
  await bob.registerAll("Car", ["car3", "car7"]);
  await assert.rejects(alice.registerAll("Car", names(10)), {
    name: "ObjectInstanceNameInUse",
    message: 'the name "car3" is taken, and so are 1 more; no object was registered',
  });
  await assert.rejects(alice.registerAll("Car", ["car0", "HLAcar"]), { name: "IllegalName", message: /HLAcar/ });
  await assert.rejects(alice.registerAll("Car", ["car1", "car1"]), /"car1" is given twice/);
  await assert.rejects(alice.registerAll("Car", "car2"), TypeError);
  await alice.rti.unpublishObjectClassAttributes({ class: "Car" });
  await assert.rejects(alice.registerAll("Car", ["car4"]), { name: "ObjectClassNotPublished" });
  assert.deepEqual([alice.objects.size, await alice.registerAll("Car", [])], [0, []]);
  assert.equal((await bob.registerAll("Car", ["car0", "car1", "car2", "car4", "car9"])).length, 5);
});

test("a large module is sent once and compressed, whoever creates and joins", async (test) => {
  const server = await serve(test);
  const link = await relay(test, server.url);
  const classes = names(3000).map((name) => `(class ${name} (attribute Weight reliable receive))`);
  const large = (name, part) => ({ name, content: `(FED (objects (class ObjectRoot ${part.join("")})))` });
  const shared = large("shared.fed", classes.slice(500));
  await server.join("alice", { url: link.url, modules: [shared] });
  const created = link.bytes;
  assert.ok(created < shared.content.length / 8, `${created} bytes`);
  await server.join("bob", { url: link.url, modules: [shared] });
  assert.ok(link.bytes - created < 2000, `${link.bytes - created} bytes`);
  const carol = await server.join("carol", { modules: [...modules, shared, large("own.fed", classes.slice(0, 500))] });
  assert.equal((await carol.register("car0")).class, "car0");
});
