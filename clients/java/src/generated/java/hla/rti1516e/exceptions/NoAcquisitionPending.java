// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class NoAcquisitionPending extends RTIexception {
    private static final long serialVersionUID = 1L;

    public NoAcquisitionPending(String message) {
        super(message);
    }

    public NoAcquisitionPending(String message, Throwable cause) {
        super(message, cause);
    }

    public NoAcquisitionPending(Throwable cause) {
        super(cause);
    }
}
