// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

import java.io.Serializable;

/** Says where the RTI is, and how to reach it. Each {@code with} method changes this object and returns it. */
public class RtiConfiguration implements Serializable {
    private static final long serialVersionUID = 1L;

    private String name = "";
    private String address = "";
    private String settings = "";

    protected RtiConfiguration() {
    }

    public static RtiConfiguration createConfiguration() {
        return new RtiConfiguration();
    }

    public RtiConfiguration withConfigurationName(String given) {
        name = given;
        return this;
    }

    /** Takes a URL, a host, or a host and a port. */
    public RtiConfiguration withRtiAddress(String given) {
        address = given;
        return this;
    }

    /** Takes {@code key=value} entries, one a line. */
    public RtiConfiguration withAdditionalSettings(String given) {
        settings = given;
        return this;
    }

    public String configurationName() {
        return name;
    }

    public String rtiAddress() {
        return address;
    }

    public String additionalSettings() {
        return settings;
    }
}
