// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidTransportationType extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidTransportationType(String message) {
        super(message);
    }

    public InvalidTransportationType(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidTransportationType(Throwable cause) {
        super(cause);
    }
}
