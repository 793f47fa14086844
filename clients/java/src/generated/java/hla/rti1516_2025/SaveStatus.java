// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

/** An enumeration of the standard. */
public enum SaveStatus {
    NO_SAVE_IN_PROGRESS,
    FEDERATE_INSTRUCTED_TO_SAVE,
    FEDERATE_SAVING,
    FEDERATE_WAITING_FOR_FEDERATION_TO_SAVE,
}
