// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

/** An enumeration of the standard. */
public enum RestoreFailureReason {
    RTI_UNABLE_TO_RESTORE,
    FEDERATE_REPORTED_FAILURE_DURING_RESTORE,
    FEDERATE_RESIGNED_DURING_RESTORE,
    RTI_DETECTED_FAILURE_DURING_RESTORE,
    RESTORE_ABORTED,
}
