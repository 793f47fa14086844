// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class NotConnected extends RTIexception {
    private static final long serialVersionUID = 1L;

    public NotConnected(String message) {
        super(message);
    }

    public NotConnected(String message, Throwable cause) {
        super(message, cause);
    }

    public NotConnected(Throwable cause) {
        super(cause);
    }
}
