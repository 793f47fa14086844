// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class FederationExecutionAlreadyExists extends RTIexception {
    private static final long serialVersionUID = 1L;

    public FederationExecutionAlreadyExists(String message) {
        super(message);
    }

    public FederationExecutionAlreadyExists(String message, Throwable cause) {
        super(message, cause);
    }

    public FederationExecutionAlreadyExists(Throwable cause) {
        super(cause);
    }
}
