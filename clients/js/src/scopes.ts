/** Which objects are outside a federate's regions, by the RTI's scope advisories. */

import type { ObjectState } from "./objects.js";

/** Saves store it under these field names. */
interface Scope {
  /** The attributes that have left the federate's scope. */
  outside: readonly string[];
  /** The attributes that it has acquired. By the standard they leave its scope, but the object has not moved. */
  acquired: readonly string[];
}

function without(attributes: readonly string[], others: readonly string[]): string[] {
  return attributes.filter((name) => !others.includes(name));
}

/** Each method that returns a boolean tells whether the object's `inScope` has changed. */
export class Scopes {
  /** By object name. */
  objects = new Map<string, Scope>();
  /** This layer has turned the advisories on, so only those that change `inScope` become events. */
  hidesAdvisories = false;

  of({ name }: ObjectState): Scope {
    return this.objects.get(name) ?? { outside: [], acquired: [] };
  }

  leave(entry: ObjectState, attributes: readonly string[]): boolean {
    const { outside, acquired } = this.of(entry);
    return this.#set(entry, [...outside, ...without(attributes, [...outside, ...acquired])], acquired);
  }

  enter(entry: ObjectState, attributes: readonly string[]): boolean {
    const { outside, acquired } = this.of(entry);
    return this.#set(entry, without(outside, attributes), acquired);
  }

  acquire(entry: ObjectState, attributes: readonly string[]): boolean {
    const { outside, acquired } = this.of(entry);
    return this.#set(entry, without(outside, attributes), [...acquired, ...attributes]);
  }

  release(entry: ObjectState, isReleased: (attribute: string) => boolean): void {
    const { outside, acquired } = this.of(entry);
    this.#set(entry, outside, without(acquired, acquired.filter(isReleased)));
  }

  #set(entry: ObjectState, outside: readonly string[], acquired: readonly string[]): boolean {
    if (outside.length + acquired.length > 0) this.objects.set(entry.name, { outside, acquired });
    else this.objects.delete(entry.name);
    const wasInScope = entry.inScope;
    entry.inScope = outside.length === 0;
    return entry.inScope !== wasInScope;
  }
}
