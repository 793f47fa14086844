// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

/** An enumeration of the standard. */
public enum CallbackModel {
    HLA_IMMEDIATE,
    HLA_EVOKED,
}
