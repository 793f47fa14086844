/** Runs the files in clients/scenarios, whose README has the format. */

import assert from "node:assert/strict";
import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { Ambassador } from "wshla";
import { serve } from "./harness.js";

const folder = path.join(import.meta.dirname, "../../scenarios");
const CHANGES = {
  requestAttributeOwnershipRelease: "wanted",
  requestAttributeOwnershipAssumption: "offered",
  attributeOwnershipAcquisitionNotification: "acquired",
  attributeOwnershipUnavailable: "denied",
};

function told({ callback, name, object, values, attributes }) {
  if (callback in CHANGES) return [CHANGES[callback], object, ...attributes.toSorted()].join(" ");
  const pairs = Object.entries(values ?? {}).map((pair) => pair.join("="));
  return {
    discoverObjectInstance: `discovered ${name}`,
    reflectAttributeValues: [object, ...pairs.sort()].join(" "),
    removeObjectInstance: `removed ${object}`,
    receiveInteraction: "horn",
    attributesInScope: `${object} enters`,
    attributesOutOfScope: `${object} leaves`,
  }[callback];
}

/** One federate, with a method for each action. */
class Actor {
  events = [];
  retractions = {};

  constructor(t, server, name) {
    Object.assign(this, { t, server, name });
  }

  async join({ standard, ...settings }) {
    const { connect } = Ambassador.prototype;
    const withoutSettings = function () {
      return connect.call(this);
    };
    const mock = standard && this.t.mock.method(Ambassador.prototype, "connect", withoutSettings);
    const more = { modules: [path.join(folder, "cars.xml")], saves: path.join(this.server.folder, "federates") };
    this.federate = await this.server.join(this.name, { ...settings, ...more });
    if (mock) mock.mock.restore();
  }

  /** The RTI has handled every earlier call once it answers this one. */
  async settle() {
    await this.federate.rti.getDimensionUpperBound({ dimension: "X" });
  }

  car = (name) => this.federate.objects.get(name);
  subscribe = (X) => this.federate.subscribeObjects("Car", undefined, { region: X && { X } });
  unsubscribe = () => this.federate.rti.unsubscribeObjectClassAttributes({ class: "Car" });
  listen = (X) => this.federate.subscribeInteractions("Horn", { region: X && { X } });
  honk = (X) => this.federate.send("Horn", {}, { region: { X } });
  register = (name, X) => this.federate.register("Car", name, { region: X && { X } });
  place = (name, X) => this.federate.place(this.car(name), { X });
  delete = (name) => this.federate.delete(this.car(name));
  acquire = (name, attributes) => this.federate.acquire(this.car(name), attributes);
  release = (name, attributes) => this.federate.release(this.car(name), attributes);
  deny = (object, attributes) => this.federate.rti.attributeOwnershipReleaseDenied({ object, attributes });
  request = (object, attributes) => this.federate.rti.requestInstanceAttributeValueUpdate({ object, attributes });
  retract = (label) => this.federate.rti.retract({ retraction: this.retractions[label] });
  synchronize = (label) => this.federate.synchronize(label, this.together.length);
  restore = (label) => this.federate.restore(label, this.together.length);
  close = () => this.federate.close();

  async update(object, values, { time, as } = {}) {
    if (as) this.retractions[as] = await this.federate.rti.updateAttributeValues({ object, values, time });
    else await this.federate.update(this.car(object), values, { time });
  }

  order(attributes, order, object) {
    const { rti } = this.federate;
    if (object) return rti.changeAttributeOrderType({ object, attributes, order });
    return rti.changeDefaultAttributeOrderType({ class: "Car", attributes, order });
  }

  begin(time) {
    this.advancing = this.federate.advance(time);
  }

  async advance(time) {
    this.events.push(...(await (this.advancing ?? this.federate.advance(time))).events);
    this.advancing = undefined;
  }

  async save(label) {
    if (this.together[0] === this.name) await this.federate.save(label);
    await this.advance(this.federate.time + 1);
  }

  async take() {
    await this.settle();
    for await (const event of this.federate.events(0)) this.events.push(event);
    // The layer takes a round trip to look a class's attributes up, and another to ask for their values.
    await this.settle();
    await this.settle();
  }

  async has(name, expected) {
    await this.take();
    const car = this.car(name);
    assert.deepEqual(car ? (car.inScope ? car.values : "outside") : null, expected, this.name);
  }

  async got(expected) {
    await this.take();
    const events = this.events.splice(0).map(told).filter(Boolean);
    if (expected) assert.deepEqual(events, expected, this.name);
  }
}

async function run(t, lines) {
  const config = path.join(await mkdtemp(path.join(tmpdir(), "wshla-")), "wshla.toml");
  t.after(() => rm(path.dirname(config), { recursive: true }));
  await writeFile(config, `[limits]\n${lines[0][1] === "limit" ? lines.shift()[2] : ""}`);
  const [server, actors] = [await serve(t, "--config", config), {}];
  for (const line of lines) {
    const [who, action, ...rest] = line;
    const together = who.split(" ");
    const act = async (name) => {
      const actor = Object.assign((actors[name] ??= new Actor(t, server, name)), { together });
      await actor[action](...rest);
      if (action !== "close") await actor.settle();
    };
    const inTurn = () => together.reduce((done, name) => done.then(() => act(name)), Promise.resolve());
    await (action === "join" ? inTurn() : Promise.all(together.map(act))).catch((cause) => {
      throw new Error(`at ${JSON.stringify(line)}`, { cause });
    });
  }
}

for (const file of (await readdir(folder)).filter((name) => name.endsWith(".jsonl"))) {
  for (const text of (await readFile(path.join(folder, file), "utf8")).trim().split("\n\n")) {
    const [title, ...lines] = text.split("\n").map((line) => JSON.parse(line));
    test(title, (t) => run(t, lines));
  }
}
