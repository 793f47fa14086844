/** Placing objects and subscriptions in regions. */

import { HlaError, ignoring } from "./error.js";
import { type ObjectState, PRIVILEGE, withValues } from "./objects.js";
import type { ManagedRegion, Region } from "./regions.js";
import type { FederateState } from "./state.js";

/** The `regions` argument of a service, for some attributes in one region. */
function inRegion<Names>(attributes: Names, { handle }: ManagedRegion): [{ attributes: Names; regions: string[] }] {
  return [{ attributes, regions: [handle] }];
}

/**
 * Associates a region with the attributes that have its dimensions, and returns them. No service tells which
 * they are, so after a refusal each is tried alone.
 */
async function associateWherePossible(
  attributes: readonly string[],
  associate: (attributes: readonly string[]) => Promise<unknown>,
): Promise<readonly string[]> {
  try {
    await associate(attributes);
    return attributes;
  } catch (refusal) {
    ignoring("InvalidRegionContext")(refusal);
    const alone = (name: string): Promise<string | undefined> =>
      associate([name]).then(() => name, ignoring("InvalidRegionContext"));
    const associated = (await Promise.all(attributes.map(alone))).filter((name) => name !== undefined);
    if (associated.length === 0) throw refusal;
    return associated;
  }
}

async function associateForUpdates(
  federate: FederateState,
  object: string,
  className: string,
  managed: ManagedRegion,
): Promise<void> {
  await associateWherePossible(withValues(await federate.attributesOf(className)), (attributes) =>
    federate.rti.associateRegionsForUpdates({ object, regions: inRegion(attributes, managed) }),
  );
  managed.tied = "";
}

export function place(federate: FederateState, entry: ObjectState, region: Region): Promise<void> {
  const associate = (managed: ManagedRegion): Promise<void> | undefined =>
    managed.tied === undefined ? associateForUpdates(federate, entry.name, entry.class, managed) : undefined;
  return federate.regions.createOrMove(`object ${entry.name}`, region, associate);
}

/** Registers an object in a region, and returns its name. */
export async function registerIn(
  federate: FederateState,
  className: string,
  name: string | undefined,
  region: Region,
): Promise<string> {
  const { rti, regions, published } = federate;
  const managed = await regions.create(region);
  // Where some attributes lack the dimensions, their subscribers discover the object wherever it is.
  const inTwoSteps = async (): Promise<string> => {
    const available = await rti.getAvailableDimensionsForObjectClass({ class: className });
    const missing = Object.keys(region).filter((dimension) => !available.includes(dimension));
    if (missing.length > 0) {
      const remedy = "give them to the class in a FOM module";
      throw new HlaError("InvalidRegionContext", `${className} lacks the dimensions ${missing.join(", ")}; ${remedy}`);
    }
    const object = await rti.registerObjectInstance({ class: className, name });
    await associateForUpdates(federate, object, className, managed);
    return object;
  };
  try {
    const pairs = inRegion(withValues(published.objects.get(className)!), managed);
    const registering = rti.registerObjectInstanceWithRegions({ class: className, name, regions: pairs });
    const object = (await registering.catch(ignoring("InvalidRegionContext"))) ?? (await inTwoSteps());
    regions.used.set(`object ${object}`, { ...managed, tied: "" });
    return object;
  } catch (error) {
    regions.spare.push(managed);
    throw error;
  }
}

export function subscribeObjectsIn(
  federate: FederateState,
  className: string,
  attributes: readonly string[] | undefined,
  region: Region,
): Promise<void> {
  const [{ rti }, chosen] = [federate, JSON.stringify(attributes ?? null)];
  return federate.regions.createOrMove(`objects ${className}`, region, async (managed) => {
    if (managed.tied === chosen) return;
    if (!(await rti.getAttributeScopeAdvisorySwitch())) {
      federate.scopes.hidesAdvisories = true;
      await rti.setAttributeScopeAdvisorySwitch({ value: true });
    }
    const wanted = withValues(attributes ?? (await federate.attributesOf(className)));
    const within = await associateWherePossible(wanted, (some) =>
      rti.subscribeObjectClassAttributesWithRegions({ class: className, regions: inRegion(some, managed) }),
    );
    // A plain subscription beside it would match everything.
    await rti.unsubscribeObjectClassAttributes({ class: className, attributes: [PRIVILEGE, ...within] });
    if (federate.requests.areNeeded) {
      await rti.requestAttributeValueUpdateWithRegions({ class: className, regions: inRegion(within, managed) });
    }
    const outside = wanted.filter((name) => !within.includes(name));
    if (outside.length > 0) await federate.subscribe(className, outside);
    managed.tied = chosen;
  });
}

export function subscribeInteractionsIn(
  { rti, regions }: FederateState,
  className: string,
  region: Region,
): Promise<void> {
  return regions.createOrMove(`interactions ${className}`, region, async (managed) => {
    if (managed.tied !== undefined) return;
    await rti.subscribeInteractionClassWithRegions({ class: className, regions: [managed.handle] });
    await rti.unsubscribeInteractionClass({ class: className });
    managed.tied = "";
  });
}
