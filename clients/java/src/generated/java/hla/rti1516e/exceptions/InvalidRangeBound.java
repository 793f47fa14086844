// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidRangeBound extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidRangeBound(String message) {
        super(message);
    }

    public InvalidRangeBound(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidRangeBound(Throwable cause) {
        super(cause);
    }
}
