// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InTimeAdvancingState extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InTimeAdvancingState(String message) {
        super(message);
    }

    public InTimeAdvancingState(String message, Throwable cause) {
        super(message, cause);
    }

    public InTimeAdvancingState(Throwable cause) {
        super(cause);
    }
}
