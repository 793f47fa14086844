// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class FederateInternalError extends RTIexception {
    private static final long serialVersionUID = 1L;

    public FederateInternalError(String message) {
        super(message);
    }

    public FederateInternalError(String message, Throwable cause) {
        super(message, cause);
    }

    public FederateInternalError(Throwable cause) {
        super(cause);
    }
}
