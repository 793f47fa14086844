import { HlaError } from "./error.js";
import type { Time } from "./values.js";

/** How often, in seconds, a federate polls for a change that no callback reports, such as another federate's join. */
export const POLL_INTERVAL = 0.02;

/** Converts a time to a number, and throws if that would round it. */
export function toNumber(time: Time): number {
  if (typeof time === "number") return time;
  throw new HlaError(
    "IllegalTimeArithmetic",
    `the time ${time} is past 2^53 - 1; only the standard services go so far`,
  );
}

/** A federate's logical time, its steps, and the timestamp that its messages get. The Rust layer has the same rules. */
export class Clock {
  now = 0;
  /** The advance that is under way. */
  requested: number | undefined;
  /** The restored save was made during an advance, and the program has not yet been given that advance's step. */
  hasPendingStep = false;
  readonly lookahead: number | undefined;
  readonly #isInteger: boolean;
  /** The step as a fraction. 3 × 0.1 is not 0.3, but 3 / 10 is, so federates with different steps meet exactly. */
  readonly #step: [numerator: number, denominator: number] | undefined;

  constructor(isInteger: boolean, step?: number, lookahead?: number) {
    this.#isInteger = isInteger;
    this.lookahead = lookahead;
    if (step === undefined) return;
    if (!(step > 0)) throw new HlaError("InvalidLookahead", "a step must be more than 0");
    const denominators = [...Array.from({ length: 10 }, (_, digits) => 10 ** digits), Math.round(1 / step)];
    const denominator = denominators.find((below) => Math.round(step * below) / below === step);
    this.#step = denominator ? [Math.round(step * denominator), denominator] : [step, 1];
    // With a lookahead of a whole step, a rounding error could put the earliest timestamp just past the next step.
    this.lookahead ??= isInteger ? step : step / 2;
  }

  /** The first multiple of the step that is at or after `least`, and after `passed`. */
  nextStep(least: number, passed = -1): number {
    if (!this.#step) throw new HlaError("TimeRegulationIsNotEnabled", "to run in steps, join with a step");
    const [numerator, denominator] = this.#step;
    const near = Math.floor((least * denominator) / numerator);
    const multiples = [0, 1, 2].map((more) => ((near + more) * numerator) / denominator);
    const next = multiples.find((multiple) => multiple >= least && multiple > passed);
    if (next === undefined) throw new HlaError("IllegalTimeArithmetic", `no step follows ${least}`);
    return next;
  }

  /** As {@link bound}, on a step if there are steps. */
  stamp(): number | undefined {
    const bound = this.bound();
    return bound !== undefined && this.#step ? this.nextStep(bound) : bound;
  }

  /** The earliest timestamp that a message may have now. No message up to it can be retracted. */
  bound(): number | undefined {
    if (this.lookahead === undefined) return undefined;
    const base = this.requested ?? this.now;
    const bound = base + this.lookahead;
    if (bound > base) return bound;
    const bits = new BigInt64Array(new Float64Array([base]).buffer).map((bits) => bits + 1n);
    return this.#isInteger ? base + 1 : new Float64Array(bits.buffer)[0];
  }
}
