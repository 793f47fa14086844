// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidRegionContext extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidRegionContext(String message) {
        super(message);
    }

    public InvalidRegionContext(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidRegionContext(Throwable cause) {
        super(cause);
    }
}
