// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class AttributeNotOwned extends RTIexception {
    private static final long serialVersionUID = 1L;

    public AttributeNotOwned(String message) {
        super(message);
    }

    public AttributeNotOwned(String message, Throwable cause) {
        super(message, cause);
    }

    public AttributeNotOwned(Throwable cause) {
        super(cause);
    }
}
