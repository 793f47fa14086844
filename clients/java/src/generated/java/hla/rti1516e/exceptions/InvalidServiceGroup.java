// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidServiceGroup extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidServiceGroup(String message) {
        super(message);
    }

    public InvalidServiceGroup(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidServiceGroup(Throwable cause) {
        super(cause);
    }
}
