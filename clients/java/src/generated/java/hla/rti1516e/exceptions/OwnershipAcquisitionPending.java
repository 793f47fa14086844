// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class OwnershipAcquisitionPending extends RTIexception {
    private static final long serialVersionUID = 1L;

    public OwnershipAcquisitionPending(String message) {
        super(message);
    }

    public OwnershipAcquisitionPending(String message, Throwable cause) {
        super(message, cause);
    }

    public OwnershipAcquisitionPending(Throwable cause) {
        super(cause);
    }
}
