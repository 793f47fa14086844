/** Registering many named objects in a constant number of round trips. */

import { HlaError } from "./error.js";
import type { ObjectState } from "./objects.js";
import type { FederateState } from "./state.js";

export function checkNames(names: readonly string[]): void {
  if (!Array.isArray(names) || names.some((name) => typeof name !== "string")) {
    throw new TypeError("names must be an array of strings");
  }
  const seen = new Set<string>();
  const repeated = names.find((name: string) => seen.size === seen.add(name).size) as string | undefined;
  if (repeated !== undefined) throw new HlaError("ObjectInstanceNameInUse", `the name "${repeated}" is given twice`);
}

async function release({ rti }: FederateState, names: readonly string[]): Promise<void> {
  await Promise.allSettled(names.map((name) => rti.releaseObjectInstanceName({ name })));
}

/** Reserves all the names, or none. Each is reserved alone, since wshla does not say which of a set has failed. */
async function reserve(federate: FederateState, names: readonly string[]): Promise<void> {
  const subjects = names.map((name) => ({ name }));
  const outcomes = await federate
    .requestAll("objectInstanceNameReservation", subjects, (name) => federate.rti.reserveObjectInstanceName(name))
    .catch(async (error: unknown) => {
      await release(
        federate,
        names.filter((name) => !federate.objects.has(name)),
      );
      throw error;
    });
  const isReserved = outcomes.map(({ answer }) => answer?.callback === "objectInstanceNameReservationSucceeded");
  const taken = names.filter((_, index) => !isReserved[index]);
  if (taken.length === 0) return;
  await release(
    federate,
    names.filter((_, index) => isReserved[index]),
  );
  for (const { answer, refusal } of outcomes) if (!answer) throw refusal;
  const which = `the name "${taken[0]}" is taken${taken.length > 1 ? `, and so are ${taken.length - 1} more` : ""}`;
  throw new HlaError("ObjectInstanceNameInUse", `${which}; no object was registered`);
}

/** Registers an object of a published class under each name. A failure leaves no object and no reservation. */
export async function registerAll(
  federate: FederateState,
  path: string,
  names: readonly string[],
): Promise<ObjectState[]> {
  const { rti, clock } = federate;
  await reserve(federate, names);
  const register = async (name: string): Promise<ObjectState> =>
    federate.add(await rti.registerObjectInstance({ class: path, name }), path, true);
  const outcomes = await Promise.allSettled(names.map(register));
  const objects = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? [outcome.value] : []));
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (!failure) return objects;
  const remove = async ({ name }: ObjectState): Promise<void> => {
    await rti.deleteObjectInstance({ object: name, time: clock.stamp() });
    federate.remove(name);
  };
  await Promise.allSettled([...objects.map(remove), release(federate, names)]);
  throw failure.reason;
}
