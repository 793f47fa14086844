// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class FederateOwnsAttributes extends RTIexception {
    private static final long serialVersionUID = 1L;

    public FederateOwnsAttributes(String message) {
        super(message);
    }

    public FederateOwnsAttributes(String message, Throwable cause) {
        super(message, cause);
    }

    public FederateOwnsAttributes(Throwable cause) {
        super(cause);
    }
}
