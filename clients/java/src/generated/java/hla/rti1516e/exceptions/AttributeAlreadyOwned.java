// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class AttributeAlreadyOwned extends RTIexception {
    private static final long serialVersionUID = 1L;

    public AttributeAlreadyOwned(String message) {
        super(message);
    }

    public AttributeAlreadyOwned(String message, Throwable cause) {
        super(message, cause);
    }

    public AttributeAlreadyOwned(Throwable cause) {
        super(cause);
    }
}
