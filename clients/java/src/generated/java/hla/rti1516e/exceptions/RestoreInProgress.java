// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class RestoreInProgress extends RTIexception {
    private static final long serialVersionUID = 1L;

    public RestoreInProgress(String message) {
        super(message);
    }

    public RestoreInProgress(String message, Throwable cause) {
        super(message, cause);
    }

    public RestoreInProgress(Throwable cause) {
        super(cause);
    }
}
