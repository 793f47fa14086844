// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidMessageRetractionHandle extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidMessageRetractionHandle(String message) {
        super(message);
    }

    public InvalidMessageRetractionHandle(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidMessageRetractionHandle(Throwable cause) {
        super(cause);
    }
}
