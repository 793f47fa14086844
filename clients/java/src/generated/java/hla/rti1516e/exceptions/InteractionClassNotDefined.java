// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InteractionClassNotDefined extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InteractionClassNotDefined(String message) {
        super(message);
    }

    public InteractionClassNotDefined(String message, Throwable cause) {
        super(message, cause);
    }

    public InteractionClassNotDefined(Throwable cause) {
        super(cause);
    }
}
