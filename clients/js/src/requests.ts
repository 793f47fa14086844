/**
 * Requests for values. wshla's RTI serves values and answers requests itself, so these are needed only through a gateway to
 * another RTI, and for the values that wshla has had no room for.
 */

import { type ObjectState, pick, withValues } from "./objects.js";
import type { ProvideAttributeValueUpdate } from "./services.js";
import type { FederateState } from "./state.js";
import type { Time, Values } from "./values.js";

/** An answer is sent in updates of at most this many characters, or one value at a time, since an RTI limits a call. */
const UPDATE_LENGTH = 4 << 20;

function inParts(values: Values): Values[] {
  const parts: Values[] = [];
  let length = Infinity;
  for (const [attribute, value] of Object.entries(values)) {
    const more = JSON.stringify(value).length;
    if (length + more > UPDATE_LENGTH) [parts[parts.length], length] = [{}, 0];
    parts.at(-1)![attribute] = value;
    length += more;
  }
  return parts;
}

export class ValueRequests {
  /** For each attribute that this federate has provided, the number of the last callback that had arrived by then. */
  readonly #provided = new Map<string, number>();
  #lastProvided = 0;

  constructor(readonly federate: FederateState) {}

  /** Asks an object's owners for values. It does not wait: the RTI refuses only if the object has been deleted since. */
  ask(object: string, attributes: readonly string[]): void {
    if (attributes.length === 0) return;
    this.federate.rti.requestInstanceAttributeValueUpdate({ object, attributes }).catch(() => undefined);
  }

  askAll({ name, class: className }: ObjectState): void {
    const ask = (attributes: string[]): void => this.ask(name, withValues(attributes));
    this.federate.attributesOf(className).then(ask, () => undefined);
  }

  /** Whether a new subscription needs a request. An object that is still to be discovered is asked then. */
  get areNeeded(): boolean {
    return !this.federate.extensions.currentValues && this.federate.objects.size > 0;
  }

  /**
   * Answers a request with the values that are final, and then each later update again. So no subscriber's value changes.
   * Attributes that have no value stay in the request, for the program to answer. Returns whether none does.
   */
  provide(request: ProvideAttributeValueUpdate): boolean {
    const { objects, ownUpdates, clock, rti } = this.federate;
    const entry = objects.get(request.object);
    if (!entry) return false;
    const [time, { values, later }] = [clock.bound(), ownUpdates.at(entry, clock.bound())];
    const hasValue = (name: string): boolean => [{ values }, ...later].some((one) => Object.hasOwn(one.values, name));
    const attributes = request.attributes.filter(hasValue).filter((name) => this.#isUnanswered(request, name));
    const send = (part: Values, time: Time | undefined): Promise<string | null> =>
      rti.session.call("updateAttributeValues", { object: entry.name, values: part, time }) as Promise<string | null>;
    const asked = (all: Values): Values[] => inParts(pick(all, (name) => attributes.includes(name)));
    const answers: Promise<unknown>[] = asked(values).map((part) => send(part, time));
    for (const update of later) {
      const note = (copy: string | null): number => (copy === null ? 0 : update.copies.push(copy));
      answers.push(...asked(update.values).map((part) => send(part, update.time).then(note)));
    }
    Promise.all(answers).catch(() => {
      // The program gets the request as an event instead.
      this.federate.backlog.push({ ...request, attributes });
      rti.session.waiters.wake();
    });
    request.attributes = request.attributes.filter((name) => !hasValue(name));
    return request.attributes.length === 0;
  }

  /** An answer that was sent after a request had arrived has answered it too. This notes the answer that follows. */
  #isUnanswered({ object, number }: ProvideAttributeValueUpdate, attribute: string): boolean {
    const [key, { received }] = [JSON.stringify([object, attribute]), this.federate.rti.session];
    if (this.#lastProvided < number) this.#provided.clear();
    if ((this.#provided.get(key) ?? 0) >= number) return false;
    this.#provided.set(key, (this.#lastProvided = received));
    return true;
  }
}
