// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class AttributeAlreadyBeingDivested extends RTIexception {
    private static final long serialVersionUID = 1L;

    public AttributeAlreadyBeingDivested(String message) {
        super(message);
    }

    public AttributeAlreadyBeingDivested(String message, Throwable cause) {
        super(message, cause);
    }

    public AttributeAlreadyBeingDivested(Throwable cause) {
        super(cause);
    }
}
