/** The paths of classes, by which callbacks and a federate's state name them. */

import { InFlight } from "./inflight.js";

function withoutRoot(className: string): string {
  return className.replace(/^HLA(object|interaction)Root\./, "");
}

/** Remembers the class that each last name stood for, such as `Car.Truck` for `Truck`. */
export class ClassPaths {
  readonly #paths = new Map<string, string>();
  readonly #lookups = new InFlight<string>();

  constructor(readonly lookUp: (name: string) => Promise<string>) {}

  /** A name for the RTI. It is the path once that is known, since a later module may make a last name ambiguous. */
  known(className: string): string {
    return this.#paths.get(className) ?? withoutRoot(className);
  }

  /** Calls `next` with the path. That is at once if it is known, so that calls stay in the program's order. */
  async with<T>(className: string, next: (path: string) => T | Promise<T>): Promise<T> {
    if (!withoutRoot(className).includes(".") && !this.#paths.has(className)) {
      const path = withoutRoot(await this.#lookups.share(className, () => this.lookUp(className)));
      this.#paths.set(className, path);
    }
    return next(this.known(className));
  }
}
