// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class CouldNotCreateLogicalTimeFactory extends RTIexception {
    private static final long serialVersionUID = 1L;

    public CouldNotCreateLogicalTimeFactory(String message) {
        super(message);
    }

    public CouldNotCreateLogicalTimeFactory(String message, Throwable cause) {
        super(message, cause);
    }

    public CouldNotCreateLogicalTimeFactory(Throwable cause) {
        super(cause);
    }
}
