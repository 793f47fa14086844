// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidTransportationName extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidTransportationName(String message) {
        super(message);
    }

    public InvalidTransportationName(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidTransportationName(Throwable cause) {
        super(cause);
    }
}
