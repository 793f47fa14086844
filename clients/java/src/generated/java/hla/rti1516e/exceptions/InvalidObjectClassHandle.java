// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidObjectClassHandle extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidObjectClassHandle(String message) {
        super(message);
    }

    public InvalidObjectClassHandle(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidObjectClassHandle(Throwable cause) {
        super(cause);
    }
}
