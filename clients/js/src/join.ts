/** How to join: the settings, and the calls that lead from a URL to a federate. */

import { type Ambassador, connectWith, type Options } from "./ambassador.js";
import { Clock } from "./clock.js";
import { HlaError, ignoring } from "./error.js";
import { appliedIn, type Extensions, settingsFor } from "./extensions.js";
import { Federate } from "./federate.js";
import { FederateState } from "./state.js";
import { platform } from "./platform.js";
import { joinTarget } from "./registry.js";
import type { Found, Invitation } from "./services.js";
import { compressed, referred } from "./upload.js";
import type { Module } from "./values.js";

const DEFAULT_TYPE = "wshla";

/** A file or folder in Node, a URL in a browser, a module that the server has, or the module itself. */
export type FomModule = string | URL | { designator: string } | Exclude<Module, string>;

export interface Settings extends Options {
  /** Without one, the RTI picks a name. */
  name?: string;
  federateType?: string;
  /** With modules, the federate creates the federation if there is none, and destroys it if it is the last to leave. */
  modules?: readonly FomModule[];
  /** The logical time of a federation that this federate creates. */
  timeImplementation?: "HLAfloat64Time" | "HLAinteger64Time";
  /** Makes the federate regulating and constrained, for a loop of steps of this length. */
  step?: number;
  /** Makes the federate regulating and constrained. With a step, the default is half of it, or all in integer time. */
  lookahead?: number;
  /** In Node, the folder for this federate's part of each save. Without one, it declines saves and restores. */
  saves?: string;
}

async function load(module: FomModule): Promise<Module[]> {
  if (typeof module !== "string" && !(module instanceof URL))
    return ["designator" in module ? module.designator : module];
  try {
    return await platform.read(module);
  } catch (error) {
    throw new HlaError("CouldNotOpenFOM", `${String(module)}: ${(error as Error).message}`);
  }
}

/**
 * It loops, because other federates may create or destroy the federation between any two calls. A join first refers to
 * the large modules, since the federation usually has them.
 */
async function createAndJoin(
  rti: Ambassador,
  federation: string,
  { name, federateType = DEFAULT_TYPE, timeImplementation }: Settings,
  modules: Module[],
  { fomModules }: Extensions,
): ReturnType<Ambassador["joinFederationExecution"]> {
  const references = fomModules ? await referred(modules) : undefined;
  const contents = async (): Promise<Module[]> => (fomModules ? compressed(modules) : modules);
  const joinWith = (modules: Module[]): ReturnType<typeof createAndJoin> =>
    rti.joinFederationExecution({ name, federateType, federation, modules });
  for (;;) {
    try {
      const joined = references && (await joinWith(references).catch(ignoring("CouldNotOpenFOM")));
      return joined ?? (await joinWith(await contents()));
    } catch (error) {
      ignoring("FederationExecutionDoesNotExist")(error);
      if (modules.length === 0) {
        if ((error as HlaError).message.includes("did you mean")) throw error;
        const message = `there is no federation "${federation}"; give FOM modules to create it`;
        throw new HlaError("FederationExecutionDoesNotExist", message);
      }
    }
    await rti
      .createFederationExecution({ federation, modules: await contents(), timeImplementation })
      .catch(ignoring("FederationExecutionAlreadyExists"));
  }
}

/**
 * Connects and joins. If the federation does not exist, it is created from the `modules`. If `find` found it on another
 * server than the registry's, that server gets only the `token` that is passed here.
 */
export async function join(federation: string | Found | Invitation, settings: Settings = {}): Promise<Federate> {
  if (typeof federation !== "string") {
    if (settings.url !== undefined) throw new TypeError("join takes no url with what the registry has given");
    const target = joinTarget(federation);
    const { token = target.token, name = target.name, ca = target.ca, proxy = target.proxy } = settings;
    return join(target.federation, { ...settings, url: target.url, token, name, ca, proxy });
  }
  if (typeof settings.modules === "string") throw new TypeError("modules must be an array");
  const hasOwnType = (settings.federateType ?? DEFAULT_TYPE) !== DEFAULT_TYPE;
  if (settings.saves !== undefined && settings.name === undefined && !hasOwnType) {
    throw new TypeError("a federate with `saves` needs a name or a federate type, by which a restore finds its part");
  }
  const modules = (await Promise.all((settings.modules ?? []).map(load))).flat();
  const { rti, message } = await connectWith(settings, settingsFor(settings.step));
  try {
    const extensions = appliedIn(message);
    const { federate, timeImplementation } = await createAndJoin(rti, federation, settings, modules, extensions);
    const clock = new Clock(timeImplementation === "HLAinteger64Time", settings.step, settings.lookahead);
    const state = new FederateState(rti, extensions, clock, federation, federate, settings.saves);
    const { lookahead } = clock;
    state.saves.hasOwnType = hasOwnType;
    if (lookahead !== undefined) {
      await state.request(() => rti.enableTimeRegulation({ lookahead }), "timeRegulationEnabled");
      await state.request(() => rti.enableTimeConstrained(), "timeConstrainedEnabled");
    }
    return new Federate(state, modules.length > 0);
  } catch (error) {
    await Promise.allSettled([rti.close()]);
    throw error;
  }
}
