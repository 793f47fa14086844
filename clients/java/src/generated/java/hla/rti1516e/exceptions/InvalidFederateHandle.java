// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidFederateHandle extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidFederateHandle(String message) {
        super(message);
    }

    public InvalidFederateHandle(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidFederateHandle(Throwable cause) {
        super(cause);
    }
}
