// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class AttributeNotDefined extends RTIexception {
    private static final long serialVersionUID = 1L;

    public AttributeNotDefined(String message) {
        super(message);
    }

    public AttributeNotDefined(String message, Throwable cause) {
        super(message, cause);
    }

    public AttributeNotDefined(Throwable cause) {
        super(cause);
    }
}
