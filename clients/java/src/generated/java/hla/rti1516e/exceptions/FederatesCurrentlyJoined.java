// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class FederatesCurrentlyJoined extends RTIexception {
    private static final long serialVersionUID = 1L;

    public FederatesCurrentlyJoined(String message) {
        super(message);
    }

    public FederatesCurrentlyJoined(String message, Throwable cause) {
        super(message, cause);
    }

    public FederatesCurrentlyJoined(Throwable cause) {
        super(cause);
    }
}
