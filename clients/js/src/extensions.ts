/** What the layer asks of wshla's RTI beyond the standard. `docs/federate-protocol.md` lists the settings. */

/** The tag of a reflection which says that its attributes have no value, since their only updates were retracted. */
export const RETRACTED_TAG = "wshla.retracted";

/** Those that the RTI has applied. Another vendor's, behind a gateway, applies none. */
export interface Extensions {
  currentValues: boolean;
  saveIds: boolean;
  fomModules: boolean;
}

export function settingsFor(step: number | undefined): string {
  const flags = ["currentValues", "provideValues", "keepRegions", "saveIds", "fomModules", "gatewayMembers"].map(
    (name) => `wshla.${name}=true`,
  );
  return [...flags, ...(step === undefined ? [] : [`wshla.step=${step}`])].join("\n");
}

/** Reads the message that `connect` has returned. */
export function appliedIn(message: string): Extensions {
  const has = (name: string): boolean => message.split("\n").includes(`wshla.${name}=true`);
  return { currentValues: has("currentValues"), saveIds: has("saveIds"), fomModules: has("fomModules") };
}
