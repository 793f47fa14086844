/** The order type in which each attribute that a federate owns travels. The Rust layer has the same rules. */

import { type ObjectState, pick } from "./objects.js";
import type { OrderType } from "./services.js";
import type { Values } from "./values.js";

/** By an object's name or a class's path, and then by attribute. */
type Table = Map<string, Map<string, OrderType>>;

/** Without an order type, an attribute is taken out. */
function change(table: Table, key: string, attribute: string, order: OrderType | undefined): void {
  if (order) table.set(key, (table.get(key) ?? new Map<string, OrderType>()).set(attribute, order));
  else table.get(key)?.delete(attribute);
}

export class Orders {
  /** The FOM's, for the classes that the federate has published. */
  readonly inFom: Table = new Map();
  /** Those that attributes get in their place when the federate registers or acquires them. */
  readonly #defaults: Table = new Map();
  /** Those that objects' attributes have in their place. */
  objects: Table = new Map();

  change({ name }: ObjectState, attributes: readonly string[], order: OrderType): void {
    for (const attribute of attributes) change(this.objects, name, attribute, order);
  }

  changeDefault(path: string, attributes: readonly string[], order: OrderType): void {
    for (const attribute of attributes) change(this.#defaults, path, attribute, order);
  }

  /** Notes that the federate has become the owner of some attributes, or of a new object's. */
  own(entry: ObjectState, attributes?: readonly string[]): void {
    const defaults = this.#defaults.get(entry.class);
    for (const name of attributes ?? defaults?.keys() ?? [])
      change(this.objects, entry.name, name, defaults?.get(name));
  }

  /** The values that travel in receive order and the others, if there are both. */
  split(entry: ObjectState, values: Values): [Values, Values] | undefined {
    const [own, inFom] = [this.objects.get(entry.name), this.inFom.get(entry.class)];
    const isAtOnce = (attribute: string): boolean => (own?.get(attribute) ?? inFom?.get(attribute)) === "Receive";
    const attributes = Object.keys(values);
    if (!attributes.some(isAtOnce) || attributes.every(isAtOnce)) return undefined;
    return [pick(values, isAtOnce), pick(values, (attribute) => !isAtOnce(attribute))];
  }
}
