// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

import java.io.Serializable;

/** A record of the standard. */
public class ConfigurationResult implements Serializable {
    private static final long serialVersionUID = 1L;

    public final boolean configurationUsed;
    public final boolean addressUsed;
    public final AdditionalSettingsResultCode additionalSettingsResultCode;
    public final String message;

    public ConfigurationResult(boolean configurationUsed, boolean addressUsed,
            AdditionalSettingsResultCode additionalSettingsResultCode, String message) {
        this.configurationUsed = configurationUsed;
        this.addressUsed = addressUsed;
        this.additionalSettingsResultCode = additionalSettingsResultCode;
        this.message = message;
    }
}
