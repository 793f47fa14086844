// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InteractionClassAlreadyBeingChanged extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InteractionClassAlreadyBeingChanged(String message) {
        super(message);
    }

    public InteractionClassAlreadyBeingChanged(String message, Throwable cause) {
        super(message, cause);
    }

    public InteractionClassAlreadyBeingChanged(Throwable cause) {
        super(cause);
    }
}
