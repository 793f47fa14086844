// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class CouldNotOpenMIM extends RTIexception {
    private static final long serialVersionUID = 1L;

    public CouldNotOpenMIM(String message) {
        super(message);
    }

    public CouldNotOpenMIM(String message, Throwable cause) {
        super(message, cause);
    }

    public CouldNotOpenMIM(Throwable cause) {
        super(cause);
    }
}
