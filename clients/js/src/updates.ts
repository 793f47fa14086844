/**
 * The updates that a federate has sent, until they are final. The Rust layer has the same rules.
 *
 * Before its time an update can be retracted, or followed by one with an earlier timestamp. So it is kept apart from its
 * object's other values. The value in effect is that with the latest timestamp, unless one was sent after it in receive
 * order.
 */

import { type ObjectState, pick } from "./objects.js";
import type { Time, Values } from "./values.js";

/** Past this many for one object, the earliest count as final, as they do for wshla's RTI. */
const MOST = 100_000;

/** Saves store it under these field names, as they do a {@link History}. */
export interface OwnUpdate {
  values: Values;
  time: Time | undefined;
  /** Set once the RTI has accepted it in timestamp order. */
  retraction?: string;
  /** The retraction handles of the answers to requests that have repeated it. */
  copies: string[];
}

interface History {
  /** The object's values and time without the updates. */
  settled: { values: Values; time: Time | undefined };
  /** In the order in which they were sent. */
  updates: Set<OwnUpdate>;
  /** At least the attributes of the updates that the RTI has accepted. */
  timed: Set<string>;
  /** The federate's time when the final updates were last taken out. */
  checkedAt?: number;
}

const exactly = (time: Time): number | bigint => (typeof time === "string" ? BigInt(time) : time);

export function isLater(time: Time | undefined, than: Time | undefined): boolean {
  return time !== undefined && (than === undefined || exactly(time) > exactly(than));
}

function inTimeOrder(updates: OwnUpdate[]): OwnUpdate[] {
  return updates.sort((a, b) => Number(isLater(a.time, b.time)) - Number(isLater(b.time, a.time)));
}

function store(into: History["settled"], { values, time }: { values: Values; time?: Time }): void {
  Object.assign(into.values, values);
  into.time = time ?? into.time;
}

function accepted({ updates }: History): OwnUpdate[] {
  return [...updates].filter((update) => update.retraction !== undefined);
}

export class OwnUpdates {
  /** By object name. An object whose updates are all final has none. */
  histories = new Map<string, History>();
  /** The updates that the RTI has accepted, each with its object's name, by retraction handle. */
  readonly #retractable = new Map<string, [string, OwnUpdate]>();

  restore(histories = new Map<string, History>()): void {
    this.histories = histories;
    this.#retractable.clear();
    for (const [name, history] of histories) {
      for (const update of accepted(history)) this.#retractable.set(update.retraction!, [name, update]);
    }
  }

  /** Forgets an object that has been deleted. */
  drop(name: string): void {
    const history = this.histories.get(name);
    history?.updates.forEach((update) => this.#delete(history, update));
    this.histories.delete(name);
  }

  /** Keeps an update that the federate is sending at the time `now`. */
  add(entry: ObjectState, values: Values, time: Time | undefined, now: number): OwnUpdate {
    const history = this.histories.get(entry.name) ?? {
      settled: { values: { ...entry.values }, time: entry.time },
      updates: new Set(),
      timed: new Set(),
    };
    if (history.checkedAt !== now) this.#settle(history, (update) => !isLater(update.time, now));
    if (history.updates.size >= 2 * MOST) {
      const earliest = new Set([...history.updates].slice(0, MOST));
      this.#settle(history, (update) => earliest.has(update));
    }
    const update = { values, time, copies: [] };
    history.checkedAt = now;
    history.updates.add(update);
    this.histories.set(entry.name, history);
    return update;
  }

  /** Notes that the RTI has accepted an update. Without a retraction handle, it has travelled in receive order. */
  accept(entry: ObjectState, update: OwnUpdate, retraction: string | null): void {
    const history = this.histories.get(entry.name);
    if (!history?.updates.has(update)) return;
    if (retraction !== null) {
      update.retraction = retraction;
      this.#retractable.set(retraction, [entry.name, update]);
      for (const attribute in update.values) history.timed.add(attribute);
      return isLater(entry.time, update.time) ? this.#refresh(entry, history) : store(entry, update);
    }
    const replaces = Object.keys(update.values).filter((attribute) => history.timed.delete(attribute)).length > 0;
    for (const earlier of replaces ? history.updates : []) {
      if (earlier === update) break;
      earlier.values = pick(earlier.values, (attribute) => !Object.hasOwn(update.values, attribute));
    }
    store(history.settled, update);
    store(entry, update);
    this.remove(entry, update);
  }

  remove(entry: ObjectState, update: OwnUpdate): void {
    const history = this.histories.get(entry.name);
    if (history && this.#delete(history, update) && update.retraction !== undefined) {
      const isInEffect = Object.entries(update.values).some(([name, value]) => Object.is(entry.values[name], value));
      if (isInEffect || update.time === entry.time) this.#refresh(entry, history);
    }
    if (history?.updates.size === 0) this.histories.delete(entry.name);
  }

  /** The update with a retraction handle, and the name of its object. */
  find(retraction: string): [string, OwnUpdate] | undefined {
    return this.#retractable.get(retraction);
  }

  /** Stores another federate's update. This federate's own with later timestamps still count for more. */
  reflect(entry: ObjectState, reflection: { values: Values; time?: Time }): void {
    const history = this.histories.get(entry.name);
    if (!history) return store(entry, reflection);
    for (const update of accepted(history).filter((update) => !isLater(update.time, reflection.time))) {
      update.values = pick(update.values, (attribute) => !Object.hasOwn(reflection.values, attribute));
    }
    store(history.settled, reflection);
    this.#refresh(entry, history);
  }

  /** Drops the values of attributes whose only updates have been retracted. */
  forget(entry: ObjectState, attributes: string[]): void {
    for (const values of [entry.values, this.histories.get(entry.name)?.settled.values]) {
      for (const attribute of attributes) delete values?.[attribute];
    }
  }

  /** Notes that the federate has given some attributes up. From then on the RTI keeps their values right. */
  release(entry: ObjectState, isReleased: (attribute: string) => boolean): void {
    const history = this.histories.get(entry.name);
    if (!history) return;
    Object.assign(history.settled.values, pick(entry.values, isReleased));
    for (const update of accepted(history)) update.values = pick(update.values, (attribute) => !isReleased(attribute));
  }

  /** An object's values at a time, or in the end, and the updates after that time. Unanswered updates count too. */
  at(entry: ObjectState, time: number | undefined): { values: Values; later: OwnUpdate[] } {
    const history = this.histories.get(entry.name);
    const [values, updates] = [{ ...(history?.settled ?? entry).values }, [...(history?.updates ?? [])]];
    const isAfter = (update: OwnUpdate): boolean => time !== undefined && isLater(update.time, time);
    const byThen = updates.filter((update) => !isAfter(update));
    for (const update of time === undefined ? byThen : inTimeOrder(byThen)) Object.assign(values, update.values);
    return { values, later: updates.filter(isAfter) };
  }

  #settle(history: History, isFinal: (update: OwnUpdate) => boolean): void {
    for (const update of inTimeOrder(accepted(history).filter(isFinal))) {
      store(history.settled, update);
      this.#delete(history, update);
    }
  }

  #delete(history: History, update: OwnUpdate): boolean {
    if (update.retraction !== undefined) this.#retractable.delete(update.retraction);
    return history.updates.delete(update);
  }

  #refresh(entry: ObjectState, history: History): void {
    for (const attribute in entry.values) delete entry.values[attribute];
    entry.time = undefined;
    for (const part of [history.settled, ...inTimeOrder(accepted(history))]) store(entry, part);
    if (history.updates.size === 0) this.histories.delete(entry.name);
  }
}
