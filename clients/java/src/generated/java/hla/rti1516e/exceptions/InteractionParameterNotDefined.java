// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InteractionParameterNotDefined extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InteractionParameterNotDefined(String message) {
        super(message);
    }

    public InteractionParameterNotDefined(String message, Throwable cause) {
        super(message, cause);
    }

    public InteractionParameterNotDefined(Throwable cause) {
        super(cause);
    }
}
