// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

import java.io.Serializable;
import java.util.Objects;

/** A record of the standard. */
public final class FederationExecutionMemberInformation implements Serializable {
    private static final long serialVersionUID = 1L;

    public final String federateName;
    public final String federateType;

    public FederationExecutionMemberInformation(String federateName, String federateType) {
        this.federateName = federateName;
        this.federateType = federateType;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof FederationExecutionMemberInformation && Objects.equals(federateName,
                ((FederationExecutionMemberInformation) other).federateName) && Objects.equals(federateType,
                ((FederationExecutionMemberInformation) other).federateType);
    }

    @Override
    public int hashCode() {
        return Objects.hash(federateName, federateType);
    }
}
