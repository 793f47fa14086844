// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class RestoreNotInProgress extends RTIexception {
    private static final long serialVersionUID = 1L;

    public RestoreNotInProgress(String message) {
        super(message);
    }

    public RestoreNotInProgress(String message, Throwable cause) {
        super(message, cause);
    }

    public RestoreNotInProgress(Throwable cause) {
        super(cause);
    }
}
