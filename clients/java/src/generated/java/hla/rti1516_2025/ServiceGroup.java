// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

/** An enumeration of the standard. */
public enum ServiceGroup {
    FEDERATION_MANAGEMENT,
    DECLARATION_MANAGEMENT,
    OBJECT_MANAGEMENT,
    OWNERSHIP_MANAGEMENT,
    TIME_MANAGEMENT,
    DATA_DISTRIBUTION_MANAGEMENT,
    SUPPORT_SERVICES,
}
