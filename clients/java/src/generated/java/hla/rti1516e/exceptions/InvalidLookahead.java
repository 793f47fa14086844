// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidLookahead extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidLookahead(String message) {
        super(message);
    }

    public InvalidLookahead(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidLookahead(Throwable cause) {
        super(cause);
    }
}
