// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

import java.io.Serializable;
import java.util.Objects;

/** A record of the standard. */
public final class FederationExecutionInformation implements Serializable {
    private static final long serialVersionUID = 1L;

    public final String federationExecutionName;
    public final String logicalTimeImplementationName;

    public FederationExecutionInformation(String federationExecutionName, String logicalTimeImplementationName) {
        this.federationExecutionName = federationExecutionName;
        this.logicalTimeImplementationName = logicalTimeImplementationName;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof FederationExecutionInformation && Objects.equals(federationExecutionName,
                ((FederationExecutionInformation) other).federationExecutionName)
                && Objects.equals(logicalTimeImplementationName, ((FederationExecutionInformation) other)
                .logicalTimeImplementationName);
    }

    @Override
    public int hashCode() {
        return Objects.hash(federationExecutionName, logicalTimeImplementationName);
    }
}
