// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class FederationExecutionDoesNotExist extends RTIexception {
    private static final long serialVersionUID = 1L;

    public FederationExecutionDoesNotExist(String message) {
        super(message);
    }

    public FederationExecutionDoesNotExist(String message, Throwable cause) {
        super(message, cause);
    }

    public FederationExecutionDoesNotExist(Throwable cause) {
        super(cause);
    }
}
