// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidRegion extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidRegion(String message) {
        super(message);
    }

    public InvalidRegion(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidRegion(Throwable cause) {
        super(cause);
    }
}
