/** A joined federate's state, and how each callback changes it. */

import type { Ambassador } from "./ambassador.js";
import { type Clock, toNumber } from "./clock.js";
import { HlaError } from "./error.js";
import { type Extensions, RETRACTED_TAG } from "./extensions.js";
import { InFlight } from "./inflight.js";
import { type ObjectState, PRIVILEGE, withValues } from "./objects.js";
import { Orders } from "./orders.js";
import { ClassPaths } from "./paths.js";
import { Regions } from "./regions.js";
import { ValueRequests } from "./requests.js";
import { Saves } from "./saves.js";
import { Scopes } from "./scopes.js";
import type { Callback, OrderType } from "./services.js";
import { OwnUpdates } from "./updates.js";
import { exact, type Time, type Values } from "./values.js";

/** The arguments of the calls that the layer follows. */
interface Observed {
  object: string;
  class: string;
  attributes?: readonly string[] | null;
  values?: object;
  time?: Time | bigint | null;
  retraction: string;
  order: OrderType;
}

type Stem<Name> = Name extends `${infer Start}Succeeded` ? Start : never;
/** A callback's name, or the start of the names of a pair that ends in "Succeeded" and "Failed". */
type Kind = Callback["callback"] | Stem<Callback["callback"]>;

interface Awaited {
  kind: Kind;
  about: Record<string, string>;
  answer?: Callback;
  /** Why the call has failed. */
  refusal?: unknown;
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
  readonly ownUpdates = new OwnUpdates();
  readonly orders = new Orders();
  readonly scopes = new Scopes();
  readonly requests: ValueRequests = new ValueRequests(this);
  /** Events that have not been handed out. */
  backlog: Callback[] = [];
  /** Why this federate is no longer joined. */
  end: HlaError | undefined;
  /** Those that have no answer yet, oldest first. */
  readonly #awaited = new Set<Awaited>();
  readonly #attributeLookups = new InFlight<[string, OrderType][]>();
  readonly objectPaths = new ClassPaths((name) => this.rti.getObjectClassHandle({ name }));
  readonly interactionPaths = new ClassPaths((name) => this.rti.getInteractionClassHandle({ name }));
  readonly regions: Regions;
  readonly saves: Saves;
  /** Set while this federate does a step of a save or a restore. No callback or event is taken meanwhile. */
  #takingPart: Promise<void> | undefined;

  constructor(
    readonly rti: Ambassador,
    readonly extensions: Extensions,
    readonly clock: Clock,
    readonly federation: string,
    /** A restore may change the name. */
    public name: string,
    folder: string | undefined,
  ) {
    [this.regions, this.saves] = [new Regions(rti), new Saves(this, folder)];
    rti.observer = (service, args, result) => this.#observe(service, args as Observed, result);
  }

  /** The names of a class's attributes, inherited ones too. The FOM may grow, so they are not kept. */
  async attributesOf(className: string): Promise<string[]> {
    return (await this.#lookUpAttributes(className)).map(([name]) => name);
  }

  #lookUpAttributes(className: string): Promise<[string, OrderType][]> {
    return this.#attributeLookups.share(className, async () => {
      // This goes behind the program's other calls of this turn, since a gateway pipelines only an unbroken series.
      await Promise.resolve();
      return (await this.rti.session.call("attributes", { class: className })) as [string, OrderType][];
    });
  }

  /** Fetches a class's order types, unless those of these attributes are known. */
  async loadOrders(path: string, attributes: readonly string[] = []): Promise<void> {
    const known = this.orders.inFom.get(path);
    if (known && attributes.every((attribute) => known.has(attribute))) return;
    this.orders.inFom.set(path, new Map(await this.#lookUpAttributes(path)));
  }

  /** Subscribes without a region. */
  async subscribe(className: string, attributes: readonly string[]): Promise<void> {
    await this.rti.subscribeObjectClassAttributes({ class: className, attributes });
    // wshla sends the FOM only on request.
    const asked = this.requests.areNeeded
      ? withValues(attributes)
      : attributes.filter((name) => name === "HLAcurrentFDD");
    if (asked.length > 0) await this.rti.requestClassAttributeValueUpdate({ class: className, attributes: asked });
  }

  add(name: string, className: string, isLocal: boolean): ObjectState {
    const flags = { isLocal, mayDelete: isLocal, exists: true, inScope: true };
    const entry = { name, class: className, ...flags, time: undefined, values: {} };
    this.objects.set(name, entry);
    if (isLocal) this.orders.own(entry);
    return entry;
  }

  remove(name: string): void {
    const entry = this.objects.get(name);
    if (entry) entry.exists = false;
    this.objects.delete(name);
    this.scopes.objects.delete(name);
    this.orders.objects.delete(name);
    this.ownUpdates.drop(name);
    this.regions.recycle(`object ${name}`);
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
      // Even a timeout of 0 lets the socket be read once.
      if (hasWaited && !isSuspended && !(performance.now() < deadline)) return undefined;
      await this.rti.session.waiters.wait(isSuspended ? Infinity : deadline);
      hasWaited = true;
    }
  }

  /** Makes a call, and returns the first callback that {@link matches}. That callback does not become an event. */
  async request(call: () => Promise<unknown>, kind: Kind, about: Record<string, string> = {}): Promise<Callback> {
    const [{ answer, refusal }] = (await this.requestAll(kind, [about], call)) as [Awaited];
    if (!answer) throw refusal;
    return answer;
  }

  /** As {@link request}, for many calls in one round trip. Each result has an answer or a refusal. */
  async requestAll<About extends Record<string, string>>(
    kind: Kind,
    subjects: readonly About[],
    call: (about: About) => Promise<unknown>,
  ): Promise<Awaited[]> {
    const all: Awaited[] = subjects.map((about) => ({ kind, about }));
    const { restores } = this.saves;
    try {
      const start = async (awaited: Awaited): Promise<unknown> => {
        this.#awaited.add(awaited);
        return call(awaited.about as About).catch((refusal: unknown) => {
          this.#awaited.delete(awaited);
          awaited.refusal = refusal;
        });
      };
      await Promise.all(all.map(start));
      const open = all.filter(({ refusal }) => refusal === undefined);
      const areAnswered = (): boolean => {
        while (open.at(-1)?.answer) open.pop();
        return open.length === 0;
      };
      if (open.length > 0) await this.until(() => areAnswered() || this.saves.restores !== restores);
      if (!areAnswered()) throw new HlaError("RestoreInProgress", "a restore has undone this call");
      return all;
    } finally {
      all.forEach((awaited) => this.#awaited.delete(awaited));
    }
  }

  /** Applies a callback to the state. Returns true if that consumes it, and false if it becomes an event. */
  #note(callback: Callback): boolean {
    switch (callback.callback) {
      case "reflectAttributeValues": {
        const entry = this.objects.get(callback.object);
        const isRetracted = callback.tag === RETRACTED_TAG && callback.producer === undefined;
        if (entry && isRetracted) this.ownUpdates.forget(entry, Object.keys(callback.values));
        else if (entry) this.ownUpdates.reflect(entry, callback);
        return isRetracted;
      }
      case "attributesInScope": {
        const entry = this.objects.get(callback.object);
        if (entry && !this.extensions.currentValues) {
          const missed = this.scopes.of(entry).outside.filter((name) => callback.attributes.includes(name));
          this.requests.ask(entry.name, missed);
        }
        return !(entry && this.scopes.enter(entry, callback.attributes)) && this.scopes.hidesAdvisories;
      }
      case "attributesOutOfScope": {
        const entry = this.objects.get(callback.object);
        return !(entry && this.scopes.leave(entry, callback.attributes)) && this.scopes.hidesAdvisories;
      }
      case "discoverObjectInstance": {
        const entry = this.add(callback.name, callback.class, false);
        if (!this.extensions.currentValues) this.requests.askAll(entry);
        return false;
      }
      case "removeObjectInstance":
        this.remove(callback.object);
        return false;
      case "provideAttributeValueUpdate":
        return this.requests.provide(callback);
      case "timeAdvanceGrant":
      case "flushQueueGrant": {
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
        if (entry) this.orders.own(entry, callback.attributes);
        if (entry) entry.mayDelete ||= callback.attributes.includes(PRIVILEGE);
        if (entry && this.scopes.acquire(entry, callback.attributes)) {
          const { number, object, attributes } = callback;
          this.backlog.push({ callback: "attributesInScope", number, object, attributes });
        }
        // Attributes that this federate had given away are no longer associated with its region.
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
    for (const awaited of this.#awaited) {
      if (!matches(callback, awaited.kind, awaited.about)) continue;
      awaited.answer = callback;
      return this.#awaited.delete(awaited);
    }
    return false;
  }

  /** Follows a call, whether the layer has made it or the program through the standard services. */
  #observe(service: string, args: Observed, result: Promise<unknown>): Promise<unknown> {
    const after = (work: (reply: unknown) => unknown): Promise<unknown> =>
      result.then(async (reply) => {
        await work(reply);
        return reply;
      });
    const entry = this.objects.get(args.object);
    switch (service) {
      case "updateAttributeValues":
        return entry ? this.#followUpdate(entry, args, result as Promise<string | null>) : result;
      case "unconditionalAttributeOwnershipDivestiture":
      case "confirmDivestiture":
        return after(() => entry && this.#release(entry, args.attributes));
      case "attributeOwnershipDivestitureIfWanted":
        return after((divested) => entry && this.#release(entry, divested as string[]));
      case "publishObjectClassAttributes": {
        const loaded = this.objectPaths.with(args.class, (path) => this.loadOrders(path, args.attributes ?? []));
        // The call's own result counts, since it has been carried out either way.
        const settled = Promise.allSettled([loaded]);
        return after(() => settled);
      }
      case "changeAttributeOrderType":
        return after(() => entry && this.orders.change(entry, args.attributes ?? [], args.order));
      case "changeDefaultAttributeOrderType":
        return after(() =>
          this.objectPaths.with(args.class, (path) =>
            this.orders.changeDefault(path, args.attributes ?? [], args.order),
          ),
        );
      case "unpublishObjectClassAttributes":
        return after(() =>
          this.objectPaths.with(args.class, (path) =>
            this.objects.forEach((known) => known.class === path && this.#release(known, args.attributes)),
          ),
        );
      case "retract": {
        const [name, update] = this.ownUpdates.find(args.retraction) ?? [];
        const copies = update?.copies.map((retraction) => this.rti.session.call("retract", { retraction })) ?? [];
        void Promise.allSettled(copies);
        return after(
          () => update && this.objects.has(name!) && this.ownUpdates.remove(this.objects.get(name!)!, update),
        );
      }
      default:
        return result;
    }
  }

  #followUpdate(entry: ObjectState, args: Observed, result: Promise<string | null>): Promise<unknown> {
    let sent;
    try {
      sent = exact({ values: args.values ?? {}, time: args.time ?? undefined }) as { values: Values; time?: Time };
    } catch {
      // The call has failed for the same reason.
      return result;
    }
    for (const name in sent.values) if (sent.values[name] === undefined) delete sent.values[name];
    // The attributes that travel in receive order take effect at once, and a retraction leaves them.
    const parts = sent.time === undefined ? undefined : this.orders.split(entry, sent.values);
    const atOnce = parts && this.ownUpdates.add(entry, parts[0], undefined, this.clock.now);
    const update = this.ownUpdates.add(entry, parts?.[1] ?? sent.values, sent.time, this.clock.now);
    return result.then(
      (retraction) => {
        if (atOnce) this.ownUpdates.accept(entry, atOnce, null);
        this.ownUpdates.accept(entry, update, retraction);
        return retraction;
      },
      (error: unknown) => {
        if (atOnce) this.ownUpdates.remove(entry, atOnce);
        this.ownUpdates.remove(entry, update);
        throw error;
      },
    );
  }

  #release(entry: ObjectState, attributes: Observed["attributes"]): void {
    const isReleased = (attribute: string): boolean => attributes?.includes(attribute) ?? true;
    this.ownUpdates.release(entry, isReleased);
    this.scopes.release(entry, isReleased);
  }
}
