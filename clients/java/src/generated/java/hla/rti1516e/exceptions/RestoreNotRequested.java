// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class RestoreNotRequested extends RTIexception {
    private static final long serialVersionUID = 1L;

    public RestoreNotRequested(String message) {
        super(message);
    }

    public RestoreNotRequested(String message, Throwable cause) {
        super(message, cause);
    }

    public RestoreNotRequested(Throwable cause) {
        super(cause);
    }
}
