import type { Ambassador } from "./ambassador.js";
import { POLL_INTERVAL } from "./clock.js";
import { HlaError, ignoring } from "./error.js";
import { InFlight } from "./inflight.js";
import { type KnownObject, type ObjectState, PRIVILEGE, withValues } from "./objects.js";
import { place, registerIn, subscribeInteractionsIn, subscribeObjectsIn } from "./placement.js";
import type { ManagedRegion, Region } from "./regions.js";
import { checkNames, registerAll } from "./registration.js";
import type { Callback } from "./services.js";
import { type FederateState, matches } from "./state.js";
import { isLater } from "./updates.js";
import type { Bytes, Time, Values } from "./values.js";

/** A message's timestamp and tag. */
export interface Stamp {
  /** Without one, a federate that has a step or a lookahead uses the earliest that it may. */
  time?: number;
  tag?: Bytes | Uint8Array;
}

export interface Within {
  region?: Region;
}

/** A time that a federate has been granted, and the events on its way there. */
export interface Step {
  time: number;
  events: Callback[];
}

/** A joined federate. Its events are the callbacks, less those that only answer its own methods, such as a grant. */
export class Federate implements AsyncDisposable {
  /** Every standard service. Take callbacks as events, and not from here. */
  readonly rti: Ambassador;
  /** The known objects by name, the federate's own among them. */
  readonly objects: ReadonlyMap<string, KnownObject>;
  readonly federation: string;
  /** The program's own state. A save keeps a structured clone of it, and a restore replaces its members. */
  readonly state: Record<string, unknown>;
  readonly #inner: FederateState;
  readonly #destroys: boolean;
  readonly #publishing = new InFlight<void>();
  #closing: Promise<void> | undefined;

  /** @internal */
  constructor(inner: FederateState, destroys: boolean) {
    [this.#inner, this.#destroys, this.rti, this.objects] = [inner, destroys, inner.rti, inner.objects];
    [this.federation, this.state] = [inner.federation, inner.saves.state];
  }

  get name(): string {
    return this.#inner.name;
  }

  /** The time of the latest grant. */
  get time(): number {
    return this.#inner.clock.now;
  }

  /**
   * Subscribes to these attributes of a class, or to all. Their current values come first. A region limits the
   * subscription to updates that overlap it, and another call moves the class's region.
   */
  async subscribeObjects(className: string, attributes?: readonly string[], { region }: Within = {}): Promise<void> {
    const [inner, paths] = [this.#inner, this.#inner.objectPaths];
    if (region) return paths.with(className, (path) => subscribeObjectsIn(inner, path, attributes, region));
    const subscribe = async (name: string): Promise<void> =>
      inner.subscribe(name, attributes ?? (await inner.attributesOf(name)));
    await Promise.all([
      subscribe(paths.known(className)),
      paths.with(className, (path) => inner.regions.dissociate(`objects ${path}`)),
    ]);
  }

  /** Subscribes to a class and its subclasses. Another call with a region moves the class's region. */
  async subscribeInteractions(className: string, { region }: Within = {}): Promise<void> {
    const [inner, paths] = [this.#inner, this.#inner.interactionPaths];
    if (region) return paths.with(className, (path) => subscribeInteractionsIn(inner, path, region));
    await Promise.all([
      this.rti.subscribeInteractionClass({ class: paths.known(className) }),
      paths.with(className, (path) => inner.regions.dissociate(`interactions ${path}`)),
    ]);
  }

  /** Publishes these attributes of a class, or all. Without this, {@link register} publishes all. */
  async publishObjects(className: string, attributes?: readonly string[]): Promise<void> {
    const { objectPaths, published } = this.#inner;
    const names = attributes ?? (await this.#inner.attributesOf(objectPaths.known(className)));
    await this.rti.publishObjectClassAttributes({ class: objectPaths.known(className), attributes: names });
    await objectPaths.with(className, (path) =>
      published.objects.set(path, [...new Set([...(published.objects.get(path) ?? []), ...names])]),
    );
  }

  /** Creates an object. Without a name, the RTI picks one. */
  async register<V extends object = Values>(
    className: string,
    name?: string,
    { region }: Within = {},
  ): Promise<KnownObject<V>> {
    return this.#inner.objectPaths.with(className, (path) => this.#register(path, name, region)) as Promise<
      KnownObject<V>
    >;
  }

  /** Creates an object for each name, in a few round trips in all. If any name is not free, it creates none. */
  async registerAll<V extends object = Values>(className: string, names: readonly string[]): Promise<KnownObject<V>[]> {
    checkNames(names);
    const given = [...names];
    return this.#inner.objectPaths.with(className, async (path) => {
      if (!this.#inner.published.objects.has(path)) await this.#publishAll(path);
      return (await registerAll(this.#inner, path, given)) as KnownObject<object>[] as KnownObject<V>[];
    });
  }

  #publishAll(path: string): Promise<void> {
    return this.#publishing.share(path, () => this.publishObjects(path));
  }

  async #register(key: string, name: string | undefined, region: Region | undefined): Promise<KnownObject> {
    const [inner, rti] = [this.#inner, this.rti];
    if (!inner.published.objects.has(key)) await this.#publishAll(key);
    if (name !== undefined) {
      await inner.request(() => rti.reserveObjectInstanceName({ name }), "objectInstanceNameReservation", { name });
    }
    const registering = region
      ? registerIn(inner, key, name, region)
      : rti.registerObjectInstance({ class: key, name });
    // A name that could not be reserved may be one that this federate holds already, so the RTI decides.
    const given = await registering.catch(ignoring("ObjectInstanceNameNotReserved"));
    if (given === undefined) throw new HlaError("ObjectInstanceNameInUse", `another federate holds the name "${name}"`);
    return inner.add(given, key, true);
  }

  /** Gives an object a region for this federate's updates, or moves it. Await the first call before an update. */
  async place(object: KnownObject<object>, region: Region): Promise<void> {
    await place(this.#inner, this.#entryOf(object), region);
  }

  /**
   * Asks for these attributes, or for the whole object. The owner gets `requestAttributeOwnershipRelease`, and this
   * federate then `attributeOwnershipAcquisitionNotification`.
   */
  async acquire(object: KnownObject<object>, attributes?: readonly string[]): Promise<void> {
    const entry = this.#entryOf(object);
    const whole = async (): Promise<readonly string[]> =>
      this.#inner.published.objects.get(entry.class) ?? this.#inner.attributesOf(entry.class);
    const wanted = await this.#filterByOwnership(entry, attributes ?? [PRIVILEGE, ...withValues(await whole())], false);
    if (wanted.length === 0) return;
    await this.rti.publishObjectClassAttributes({ class: entry.class, attributes: wanted });
    await this.rti.attributeOwnershipAcquisition({ object: entry.name, attributes: wanted });
  }

  /** Gives up these attributes, or all that this federate owns. They go to whoever has asked for them. */
  async release(object: KnownObject<object>, attributes?: readonly string[]): Promise<void> {
    const { name } = this.#entryOf(object);
    attributes ??= await this.owned(object);
    await this.rti.unconditionalAttributeOwnershipDivestiture({ object: name, attributes });
  }

  /** The attributes of an object that this federate owns. */
  async owned(object: KnownObject<object>): Promise<string[]> {
    const entry = this.#entryOf(object);
    const attributes = withValues(await this.#inner.attributesOf(entry.class));
    return this.#filterByOwnership(entry, [PRIVILEGE, ...attributes], true);
  }

  /** Sends new values. Later subscribers get them too. */
  async update<V extends object>(object: KnownObject<V>, values: Partial<NoInfer<V>>, stamp?: Stamp): Promise<void> {
    const [{ name }, time] = [this.#entryOf(object), stamp?.time ?? this.#inner.clock.stamp()];
    await this.rti.updateAttributeValues({ object: name, values, time, tag: stamp?.tag });
  }

  /** Deletes an object from the federation. */
  async delete(object: KnownObject<object>, stamp?: Stamp): Promise<void> {
    const { name } = this.#entryOf(object);
    const time = stamp?.time ?? this.#inner.clock.stamp();
    await this.rti.deleteObjectInstance({ object: name, time, tag: stamp?.tag });
    this.#inner.remove(name);
  }

  /** Sends an interaction, after publishing its class if that is needed. */
  async send(className: string, values: object = {}, stamp?: Stamp & Within): Promise<void> {
    const { published, clock, regions, interactionPaths } = this.#inner;
    const name = interactionPaths.known(className);
    if (!published.interactions.has(className)) {
      published.interactions.add(className);
      // Waiting here would let later calls overtake this one. If it fails, so does the send, for the same reason.
      Promise.all([this.rti.publishInteractionClass({ class: name }), interactionPaths.with(className, String)]).catch(
        () => published.interactions.delete(className),
      );
    }
    const message = { class: name, values, time: stamp?.time ?? clock.stamp(), tag: stamp?.tag };
    if (!stamp?.region) return void (await this.rti.sendInteraction(message));
    const send = ({ handle }: ManagedRegion): Promise<unknown> =>
      this.rti.sendInteractionWithRegions({ ...message, regions: [handle] });
    await regions.createOrMove(`sent ${name}`, stamp.region, send);
  }

  /** Takes the next event, or gives `undefined` if none comes within `timeout` seconds. */
  nextEvent(timeout?: number): Promise<Callback | undefined> {
    return this.#inner.until(() => this.#inner.backlog.shift(), timeout);
  }

  /** Gives each event, until none has come for `timeout` seconds or the federate is closed. */
  async *events(timeout?: number): AsyncGenerator<Callback, void> {
    try {
      for (let event; (event = await this.nextEvent(timeout));) yield event;
    } catch (error) {
      if (!this.#closing) throw error;
    }
  }

  /** Advances to a time. */
  async advance(time: number): Promise<Step> {
    await this.#advanceTo(time, "timeAdvanceRequest");
    return this.#takeStep();
  }

  /** Advances to the timestamp of the next message, or to the limit if that comes first. */
  async advanceToNext(limit: number): Promise<Step> {
    await this.#advanceTo(limit, "nextMessageRequest");
    return this.#takeStep();
  }

  /** Gives each step from the current time on, and advances between them. It ends on reaching `until`. */
  async *steps(until = Infinity): AsyncGenerator<Step, void> {
    const { clock } = this.#inner;
    for (let isFirst = true; ; isFirst = false) {
      const from = clock.hasPendingStep ? (clock.requested ?? clock.now) : clock.now;
      const next = clock.nextStep(from, isFirst || clock.hasPendingStep ? -1 : from);
      if (next > clock.now) await this.#advanceTo(next, "timeAdvanceRequest");
      if (clock.now >= until) return;
      yield this.#takeStep();
    }
  }

  /** Waits until at least this many federates have joined, this one included, and all have reached the point. */
  async synchronize(label: string, federates = 1): Promise<void> {
    const [inner, rti, point] = [this.#inner, this.rti, { label }];
    while (!inner.announced.has(label)) {
      if (federates <= 1 || (await this.#countMembers()) >= federates) {
        // If this fails, another federate was quicker.
        await inner.request(
          () => rti.registerFederationSynchronizationPoint(point),
          "synchronizationPointRegistration",
          point,
        );
      }
      await inner.until(() => inner.announced.has(label), POLL_INTERVAL);
    }
    inner.backlog = inner.backlog.filter((event) => !matches(event, "announceSynchronizationPoint", point));
    await inner.request(() => rti.synchronizationPointAchieved(point), "federationSynchronized", point);
  }

  /** Asks for a save, which is made as the federates next advance or take events. The outcome is an event. */
  async save(label: string): Promise<void> {
    const { saves } = this.#inner;
    saves.pathOf(label, this.name);
    const earlier = saves.requested;
    saves.requested = label;
    await this.rti.requestFederationSave({ label }).catch((error: unknown) => {
      saves.requested = earlier;
      throw error;
    });
  }

  /** Waits until this many federates have called it, and takes the federation back to a save. */
  async restore(label: string, federates = 1): Promise<void> {
    const { saves } = this.#inner;
    saves.pathOf(label, this.name);
    saves.checkSaved();
    if (federates > 1) await this.synchronize(`restore ${label}`, federates);
    await saves.restore(label);
  }

  /** Deletes the federate's objects, resigns and disconnects. */
  close(): Promise<void> {
    return (this.#closing ??= this.#leave());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #entryOf(object: KnownObject<object>): ObjectState {
    const entry = this.#inner.objects.get(object?.name);
    if (entry === object) return entry;
    if (typeof object?.name !== "string") throw new TypeError("expected an object from register() or objects");
    const why = object.exists ? "is another federate's view of an object" : "has been deleted";
    throw new HlaError("ObjectInstanceNotKnown", `"${object.name}" ${why}`);
  }

  /** Those of the attributes that this federate owns, or those that it does not. */
  async #filterByOwnership({ name }: ObjectState, attributes: readonly string[], owned: boolean): Promise<string[]> {
    const asked = attributes.map((attribute) => this.rti.isAttributeOwnedByFederate({ object: name, attribute }));
    const answers = await Promise.all(asked);
    return attributes.filter((_, index) => answers[index] === owned);
  }

  #takeStep(): Step {
    this.#inner.clock.hasPendingStep = false;
    return { time: this.time, events: this.#inner.backlog.splice(0) };
  }

  async #advanceTo(time: number, service: "timeAdvanceRequest" | "nextMessageRequest"): Promise<void> {
    const { clock } = this.#inner;
    if (clock.hasPendingStep && clock.requested !== undefined) {
      const isSame = clock.requested === time;
      await this.#inner.until(() => clock.requested === undefined);
      if (isSame) return;
    }
    if (clock.requested !== undefined) {
      throw new HlaError("InTimeAdvancingState", `await the advance to ${clock.requested} first`);
    }
    clock.requested = time;
    await this.rti[service]({ time }).catch((error: unknown) => {
      clock.requested = undefined;
      throw error;
    });
    await this.#inner.until(() => clock.requested === undefined);
  }

  async #countMembers(): Promise<number> {
    const report = await this.#inner.request(
      () => this.rti.listFederationExecutionMembers({ federation: this.federation }),
      "reportFederationExecutionMembers",
    );
    return "members" in report ? report.members.length : 0;
  }

  /**
   * Resigning deletes objects at once, so a slower receiver would lose the updates whose time it has yet to reach.
   * The objects are therefore first deleted with a timestamp. If that fails for one, the resign deletes it.
   */
  async #leave(): Promise<void> {
    const inner = this.#inner;
    inner.end = new HlaError("NotConnected", "this federate has been closed");
    const own = [...inner.objects.values()].filter((entry) => entry.mayDelete && inner.clock.lookahead !== undefined);
    const lastTime = (entry: ObjectState): Time | undefined =>
      [entry, ...inner.ownUpdates.at(entry, inner.clock.bound()).later]
        .map(({ time }) => time)
        .reduce((last, time) => (isLater(time, last) ? time : last), inner.clock.stamp());
    await Promise.allSettled(
      own.map(async (entry) => this.rti.deleteObjectInstance({ object: entry.name, time: lastTime(entry) })),
    );
    await this.rti.close(this.#destroys ? this.federation : undefined);
    inner.saves.checkSaved();
  }
}
