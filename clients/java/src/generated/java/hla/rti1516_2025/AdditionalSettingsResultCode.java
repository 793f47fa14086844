// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

/** An enumeration of the standard. */
public enum AdditionalSettingsResultCode {
    SETTINGS_IGNORED,
    SETTINGS_FAILED_TO_PARSE,
    SETTINGS_APPLIED,
}
