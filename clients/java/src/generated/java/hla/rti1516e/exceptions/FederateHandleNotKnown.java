// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class FederateHandleNotKnown extends RTIexception {
    private static final long serialVersionUID = 1L;

    public FederateHandleNotKnown(String message) {
        super(message);
    }

    public FederateHandleNotKnown(String message, Throwable cause) {
        super(message, cause);
    }

    public FederateHandleNotKnown(Throwable cause) {
        super(cause);
    }
}
