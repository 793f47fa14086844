/** A known object. */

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
  /** False while any attribute is outside this federate's region. Their values then stay as they were. */
  readonly inScope: boolean;
  /** The timestamp of its latest update that had one. */
  readonly time: Time | undefined;
  /** The latest values. They follow the updates that the federate sends and the events that it takes. */
  readonly values: Readonly<Partial<V>>;
}

export interface ObjectState extends KnownObject {
  exists: boolean;
  inScope: boolean;
  /** This federate has registered it, or has acquired the privilege to delete it. */
  mayDelete: boolean;
  time: Time | undefined;
  values: Values;
}

/** The values of the attributes that pass a test. */
export function pick(values: Values, test: (attribute: string) => boolean): Values {
  return Object.fromEntries(Object.entries(values).filter(([attribute]) => test(attribute)));
}
