/** A joined federate's state, and how each callback changes it. */

import type { Ambassador } from "./ambassador.js";
import { type Clock, toNumber } from "./clock.js";
import { HlaError } from "./error.js";
import { ClassPaths } from "./paths.js";
import { Regions } from "./regions.js";
import { Saves } from "./saves.js";
import type { Callback, ProvideAttributeValueUpdate } from "./services.js";
import { StaleValues } from "./stale.js";
import type { Time, Values } from "./values.js";

export const PRIVILEGE = "HLAprivilegeToDeleteObject";

/** Leaves out the privilege to delete, which has no value. */
export function withValues(attributes: readonly string[]): string[] {
  return attributes.filter((name) => name !== PRIVILEGE);
}

/** An object that a federate has registered or discovered. `V` may be a type from `wshla fom codegen`. */
export interface KnownObject<V extends object = Values> {
  readonly name: string;
  readonly class: string;
  /** Whether this federate registered it. */
  readonly isLocal: boolean;
  /** False once it has been deleted. Its last values stay. */
  readonly exists: boolean;
  /** The timestamp of its latest update that had one. */
  readonly time: Time | undefined;
  /** The latest values. They follow the updates that the federate sends and the events that it takes. */
  readonly values: Readonly<Partial<V>>;
}

export interface ObjectState extends KnownObject {
  exists: boolean;
  /** This federate has registered it, or has acquired the privilege to delete it. */
  mayDelete: boolean;
  time: Time | undefined;
  values: Values;
}

type Stem<Name> = Name extends `${infer Start}Succeeded` ? Start : never;
/** A callback's name, or the start of the names of a pair that ends in "Succeeded" and "Failed". */
type Kind = Callback["callback"] | Stem<Callback["callback"]>;

interface Awaited {
  kind: Kind;
  about: Record<string, string>;
  answer?: Callback;
}

/** Whether a callback's name starts with `kind`, and it has the values in `about`. */
export function matches(callback: Callback, kind: Kind, about: Record<string, string>): boolean {
  if (!callback.callback.startsWith(kind)) return false;
  return Object.entries(about).every(([name, value]) => Reflect.get(callback, name) === value);
}

export class FederateState {
  readonly objects = new Map<string, ObjectState>();
  readonly published = { objects: new Map<string, readonly string[]>(), interactions: new Set<string>() };
  readonly announced = new Set<string>();
  /** Updates that the RTI has not yet accepted. A later message must not have older values or an earlier time. */
  readonly unanswered = new Set<{ object: string; values: Values; time: Time | undefined }>();
  /** Events that have not been handed out. */
  backlog: Callback[] = [];
  /** Why this federate is no longer joined. */
  end: HlaError | undefined;
  readonly #awaited: Awaited[] = [];
  readonly objectPaths = new ClassPaths((name) => this.rti.getObjectClassHandle({ name }));
  readonly interactionPaths = new ClassPaths((name) => this.rti.getInteractionClassHandle({ name }));
  readonly regions: Regions;
  readonly saves: Saves;
  readonly stale: StaleValues;
  /** Set while this federate does a step of a save or a restore. No callback or event is taken meanwhile. */
  #takingPart: Promise<void> | undefined;

  constructor(
    readonly rti: Ambassador,
    readonly clock: Clock,
    readonly federation: string,
    /** A restore may change the name. */
    public name: string,
    folder: string | undefined,
  ) {
    [this.regions, this.saves, this.stale] = [new Regions(rti), new Saves(this, folder), new StaleValues(rti)];
  }

  attributesOf(className: string): Promise<string[]> {
    return this.rti.attributesOf(this.federation, className);
  }

  /** Subscribes without a region, and asks for the current values. */
  async subscribe(className: string, attributes: readonly string[]): Promise<void> {
    await this.rti.subscribeObjectClassAttributes({ class: className, attributes });
    await this.rti.requestClassAttributeValueUpdate({ class: className, attributes: withValues(attributes) });
  }

  add(name: string, className: string, isLocal: boolean): ObjectState {
    const entry = { name, class: className, isLocal, mayDelete: isLocal, exists: true, time: undefined, values: {} };
    this.objects.set(name, entry);
    return entry;
  }

  remove(name: string): void {
    const entry = this.objects.get(name);
    if (entry) entry.exists = false;
    this.objects.delete(name);
    this.stale.objects.delete(name);
    this.regions.recycle(`object ${name}`);
  }

  /** The values last sent for an object, and the earliest timestamp that does not precede those updates. */
  latest(entry: ObjectState): { values: Values; time: Time | undefined } {
    const latest = { values: {}, time: this.clock.stamp() as Time | undefined };
    for (const { values, time } of [entry, ...[...this.unanswered].filter(({ object }) => object === entry.name)]) {
      Object.assign(latest.values, values);
      if (Number(time) > Number(latest.time)) latest.time = time;
    }
    return latest;
  }

  /**
   * Takes callbacks until `ready` gives a value, or gives `undefined` once `timeout` seconds have passed. A wait that
   * meets a save or a restore lasts until that is over, since the caller could make no call before then.
   */
  async until<T>(ready: () => T | undefined | false, timeout = Infinity): Promise<T | undefined> {
    const deadline = timeout < Infinity ? performance.now() + timeout * 1000 : Infinity;
    for (let hasWaited = false; ;) {
      while (this.#takingPart) await this.#takingPart;
      const { isSuspended, failure } = this.saves;
      if (failure && !isSuspended) {
        this.saves.failure = undefined;
        throw failure;
      }
      const value = !isSuspended && ready();
      if (value !== undefined && value !== false) return value;
      if (this.end) throw this.end;
      const callback = this.rti.session.take();
      if (callback) {
        if (!this.#note(callback)) this.backlog.push(callback);
        continue;
      }
      if (this.rti.session.end) throw this.rti.session.end;
      // A time-managed federate requests missed values only before an advance, so they come at the same logical time in
      // every run.
      if (!isSuspended && this.clock.lookahead === undefined) this.stale.request("all");
      // Even a timeout of 0 lets the socket be read once.
      if (hasWaited && !isSuspended && !(performance.now() < deadline)) return undefined;
      await this.rti.session.waiters.wait(isSuspended ? Infinity : deadline);
      hasWaited = true;
    }
  }

  /** Makes a call, and returns the first callback that {@link matches}. That callback does not become an event. */
  async request(call: () => Promise<unknown>, kind: Kind, about: Record<string, string> = {}): Promise<Callback> {
    const awaited: Awaited = { kind, about };
    this.#awaited.push(awaited);
    const { restores } = this.saves;
    try {
      await call();
      await this.until(() => awaited.answer ?? this.saves.restores !== restores);
      if (!awaited.answer) throw new HlaError("RestoreInProgress", "a restore has undone this call");
      return awaited.answer;
    } finally {
      this.#awaited.splice(this.#awaited.indexOf(awaited), 1);
    }
  }

  /** Applies a callback to the state. Returns true if that consumes it, and false if it becomes an event. */
  #note(callback: Callback): boolean {
    switch (callback.callback) {
      case "reflectAttributeValues": {
        const entry = this.objects.get(callback.object);
        if (entry) Object.assign(entry.values, callback.values);
        if (entry) entry.time = callback.time ?? entry.time;
        this.stale.remove(callback.object, (name) => Object.hasOwn(callback.values, name));
        return false;
      }
      case "attributesInScope":
      case "attributesOutOfScope":
        if (this.regions.used.has(`objects ${this.objects.get(callback.object)?.class}`)) this.stale.note(callback);
        return this.stale.hidesAdvisories;
      case "discoverObjectInstance":
        this.add(callback.name, callback.class, false);
        return false;
      case "removeObjectInstance":
        this.remove(callback.object);
        return false;
      case "provideAttributeValueUpdate":
        return this.#provide(callback);
      case "timeAdvanceGrant":
      case "flushQueueGrant": {
        this.stale.noteGrant();
        const wasAsked = this.clock.requested !== undefined;
        [this.clock.now, this.clock.requested] = [toNumber(callback.time), undefined];
        return wasAsked;
      }
      case "timeRegulationEnabled":
      case "timeConstrainedEnabled":
        this.clock.now = toNumber(callback.time);
        break;
      case "announceSynchronizationPoint":
        this.announced.add(callback.label);
        break;
      case "federationSynchronized":
        this.announced.delete(callback.label);
        break;
      case "attributeOwnershipAcquisitionNotification": {
        const entry = this.objects.get(callback.object);
        if (entry) entry.mayDelete ||= callback.attributes.includes(PRIVILEGE);
        // Attributes that this federate had given away have lost their region.
        this.regions.dissociate(`object ${callback.object}`);
        break;
      }
      case "connectionLost":
        this.saves.isSuspended = false;
        break;
      case "federateResigned":
        this.saves.isSuspended = false;
        this.end = new HlaError("FederateNotExecutionMember", `the RTI has resigned this federate: ${callback.reason}`);
        break;
      default:
        this.#takingPart = this.saves.takePart(callback)?.finally(() => {
          this.#takingPart = undefined;
          this.rti.session.waiters.wake();
        });
        if (this.#takingPart) return true;
    }
    const awaited = this.#awaited.find(({ kind, about, answer }) => !answer && matches(callback, kind, about));
    if (awaited) awaited.answer = callback;
    return awaited !== undefined;
  }

  /** Answers a request for values with the latest ones. Attributes that have no value stay in the request. */
  #provide(request: ProvideAttributeValueUpdate): boolean {
    const entry = this.objects.get(request.object);
    if (!entry) return false;
    const latest = this.latest(entry);
    const withValue = request.attributes.filter((name) => Object.hasOwn(latest.values, name));
    if (withValue.length === 0) return false;
    const values = Object.fromEntries(withValue.map((name) => [name, latest.values[name]]));
    this.rti.updateAttributeValues({ object: entry.name, values, time: latest.time }).catch(() => {
      // The program gets the request as an event instead.
      this.backlog.push({ ...request, attributes: withValue });
      this.rti.session.waiters.wake();
    });
    request.attributes = request.attributes.filter((name) => !withValue.includes(name));
    return request.attributes.length === 0;
  }
}
