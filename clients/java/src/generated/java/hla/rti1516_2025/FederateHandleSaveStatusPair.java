// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

import java.io.Serializable;

/** A record of the standard. */
public final class FederateHandleSaveStatusPair implements Serializable {
    private static final long serialVersionUID = 1L;

    public final FederateHandle handle;
    public final SaveStatus status;

    public FederateHandleSaveStatusPair(FederateHandle handle, SaveStatus status) {
        this.handle = handle;
        this.status = status;
    }
}
