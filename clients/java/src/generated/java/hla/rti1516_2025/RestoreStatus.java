// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

/** An enumeration of the standard. */
public enum RestoreStatus {
    NO_RESTORE_IN_PROGRESS,
    FEDERATE_RESTORE_REQUEST_PENDING,
    FEDERATE_WAITING_FOR_RESTORE_TO_BEGIN,
    FEDERATE_PREPARED_TO_RESTORE,
    FEDERATE_RESTORING,
    FEDERATE_WAITING_FOR_FEDERATION_TO_RESTORE,
}
