// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class SaveNotInProgress extends RTIexception {
    private static final long serialVersionUID = 1L;

    public SaveNotInProgress(String message) {
        super(message);
    }

    public SaveNotInProgress(String message, Throwable cause) {
        super(message, cause);
    }

    public SaveNotInProgress(Throwable cause) {
        super(cause);
    }
}
