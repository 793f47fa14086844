// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

import java.io.Serializable;

/** A record of the standard. */
public final class FederateRestoreStatus implements Serializable {
    private static final long serialVersionUID = 1L;

    public final FederateHandle preRestoreHandle;
    public final FederateHandle postRestoreHandle;
    public final RestoreStatus status;

    public FederateRestoreStatus(FederateHandle preRestoreHandle, FederateHandle postRestoreHandle,
            RestoreStatus status) {
        this.preRestoreHandle = preRestoreHandle;
        this.postRestoreHandle = postRestoreHandle;
        this.status = status;
    }
}
