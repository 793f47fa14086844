/** The regions that a federate keeps on its user's behalf. The Rust layer has the same rules. */

import type { Ambassador } from "./ambassador.js";
import { HlaError } from "./error.js";
import { InFlight } from "./inflight.js";

/** For each dimension, a point, or a range that leaves out its upper bound. */
export type Region = Readonly<Record<string, number | readonly [lower: number, upper: number]>>;

type Ranges = Map<string, { lower: number; upper: number }>;

/** A region in the RTI. Saves store it under these field names. */
export interface ManagedRegion {
  handle: string;
  /** As last committed. */
  ranges: Ranges;
  /** Set once the RTI has associated it with its purpose. For a subscription, it is the chosen attributes as JSON. */
  tied?: string;
}

function rangesOf(region: Region): Ranges {
  const ranges: Ranges = new Map();
  for (const [name, given] of Object.entries(region ?? {})) {
    const [lower, upper] = typeof given === "number" ? [given, given + 1] : Array.isArray(given) ? given : [];
    if (!Number.isInteger(lower) || !Number.isInteger(upper) || lower! < 0) {
      throw new TypeError(`a region needs for ${name} a whole number from 0 up, or [lower, upper]`);
    }
    ranges.set(name, { lower: lower!, upper: upper! });
  }
  if (ranges.size === 0) throw new HlaError("InvalidRegion", "a region needs a range in at least one dimension");
  return ranges;
}

function hasDimensionsOf(managed: ManagedRegion, ranges: Ranges): boolean {
  return managed.ranges.size === ranges.size && [...ranges.keys()].every((name) => managed.ranges.has(name));
}

export class Regions {
  /** The region of each purpose, which is an object, a subscription or a sent class, such as "object red". */
  used = new Map<string, ManagedRegion>();
  /** The regions of deleted objects. They are reused, because the RTI may refuse to delete one for a while. */
  spare: ManagedRegion[] = [];
  readonly #creating = new InFlight<ManagedRegion>();
  readonly #fetchingBounds = new InFlight<number>();
  readonly #bounds = new Map<string, number>();

  constructor(readonly rti: Ambassador) {}

  recycle(purpose: string): void {
    const managed = this.used.get(purpose);
    if (managed) this.spare.push({ ...managed, tied: undefined });
    this.used.delete(purpose);
  }

  /** Notes that the RTI has dropped the region's association, so that the next move makes it again. */
  dissociate(purpose: string): void {
    const managed = this.used.get(purpose);
    if (managed) managed.tied = undefined;
  }

  /** A committed region that has no purpose yet. */
  async create(region: Region): Promise<ManagedRegion> {
    const ranges = rangesOf(region);
    const unknown = [...ranges.keys()].filter((dimension) => !this.#bounds.has(dimension));
    if (unknown.length > 0) await this.#fetchBoundsOf(unknown);
    this.#check(ranges);
    const position = this.spare.findLastIndex((managed) => hasDimensionsOf(managed, ranges));
    const [spare] = position < 0 ? [] : this.spare.splice(position, 1);
    const managed = {
      handle: spare?.handle ?? (await this.rti.createRegion({ dimensions: [...ranges.keys()] })),
      ranges,
    };
    await this.#commit(managed);
    return managed;
  }

  /**
   * Makes or moves the region for a purpose, and runs `use` before anything can move it again. If the region exists,
   * nothing is awaited first, so these calls stay in order with the caller's other calls.
   */
  async createOrMove(
    purpose: string,
    region: Region,
    use: (managed: ManagedRegion) => Promise<unknown> | undefined,
  ): Promise<void> {
    let managed = this.used.get(purpose);
    if (!managed) {
      managed = await this.#creating.share(purpose, () => this.create(region));
      this.used.set(purpose, managed);
    }
    const [ranges, wasAssociated] = [rangesOf(region), managed.tied !== undefined];
    if (!hasDimensionsOf(managed, ranges)) {
      const names = [...managed.ranges.keys()].join(", ");
      throw new HlaError("InvalidRegion", `a region keeps its dimensions; give a range for each of ${names}`);
    }
    this.#check(ranges);
    const before = managed.ranges;
    const moves = [...ranges].some(
      ([name, to]) => to.lower !== before.get(name)!.lower || to.upper !== before.get(name)!.upper,
    );
    managed.ranges = ranges;
    try {
      await Promise.all([moves && this.#commit(managed), use(managed)]);
    } catch (error) {
      // The RTI refused these dimensions for the purpose, so let a later call choose others.
      if (!wasAssociated && error instanceof HlaError && error.name === "InvalidRegionContext") this.recycle(purpose);
      throw error;
    }
  }

  /** Fetches the upper bounds of the dimensions of restored regions. */
  async fetchBounds(): Promise<void> {
    const all = [...this.used.values(), ...this.spare].flatMap((managed) => [...managed.ranges.keys()]);
    await this.#fetchBoundsOf([...new Set(all)]);
  }

  async #fetchBoundsOf(dimensions: string[]): Promise<void> {
    const fetch = async (dimension: string): Promise<void> => {
      const ask = (): Promise<number> => this.rti.getDimensionUpperBound({ dimension });
      this.#bounds.set(dimension, await this.#fetchingBounds.share(dimension, ask));
    };
    await Promise.all(dimensions.map(fetch));
  }

  /** The commit is sent without waiting for the answers to `setRangeBounds`, so every range must be valid. */
  #check(ranges: Ranges): void {
    for (const [name, { lower, upper }] of ranges) {
      const bound = this.#bounds.get(name)!;
      if (lower < upper && upper <= bound) continue;
      const rule = `it needs lower < upper <= ${bound}`;
      throw new HlaError("InvalidRangeBound", `[${lower}, ${upper}) is no range of ${name}; ${rule}`);
    }
  }

  #commit({ handle, ranges }: ManagedRegion): Promise<unknown> {
    const calls = [...ranges].map(([dimension, bounds]) =>
      this.rti.setRangeBounds({ region: handle, dimension, bounds }),
    );
    return Promise.all([...calls, this.rti.commitRegionModifications({ regions: [handle] })]);
  }
}
