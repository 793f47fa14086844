// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class FederateNameAlreadyInUse extends RTIexception {
    private static final long serialVersionUID = 1L;

    public FederateNameAlreadyInUse(String message) {
        super(message);
    }

    public FederateNameAlreadyInUse(String message, Throwable cause) {
        super(message, cause);
    }

    public FederateNameAlreadyInUse(Throwable cause) {
        super(cause);
    }
}
