// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class CallNotAllowedFromWithinCallback extends RTIexception {
    private static final long serialVersionUID = 1L;

    public CallNotAllowedFromWithinCallback(String message) {
        super(message);
    }

    public CallNotAllowedFromWithinCallback(String message, Throwable cause) {
        super(message, cause);
    }

    public CallNotAllowedFromWithinCallback(Throwable cause) {
        super(cause);
    }
}
