// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidInteractionClassHandle extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidInteractionClassHandle(String message) {
        super(message);
    }

    public InvalidInteractionClassHandle(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidInteractionClassHandle(Throwable cause) {
        super(cause);
    }
}
