// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class AttributeAcquisitionWasNotRequested extends RTIexception {
    private static final long serialVersionUID = 1L;

    public AttributeAcquisitionWasNotRequested(String message) {
        super(message);
    }

    public AttributeAcquisitionWasNotRequested(String message, Throwable cause) {
        super(message, cause);
    }

    public AttributeAcquisitionWasNotRequested(Throwable cause) {
        super(cause);
    }
}
