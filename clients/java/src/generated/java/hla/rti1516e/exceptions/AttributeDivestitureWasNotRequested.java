// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class AttributeDivestitureWasNotRequested extends RTIexception {
    private static final long serialVersionUID = 1L;

    public AttributeDivestitureWasNotRequested(String message) {
        super(message);
    }

    public AttributeDivestitureWasNotRequested(String message, Throwable cause) {
        super(message, cause);
    }

    public AttributeDivestitureWasNotRequested(Throwable cause) {
        super(cause);
    }
}
