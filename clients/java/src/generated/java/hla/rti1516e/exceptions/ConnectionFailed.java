// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class ConnectionFailed extends RTIexception {
    private static final long serialVersionUID = 1L;

    public ConnectionFailed(String message) {
        super(message);
    }

    public ConnectionFailed(String message, Throwable cause) {
        super(message, cause);
    }

    public ConnectionFailed(Throwable cause) {
        super(cause);
    }
}
