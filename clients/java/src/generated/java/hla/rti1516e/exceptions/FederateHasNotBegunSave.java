// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class FederateHasNotBegunSave extends RTIexception {
    private static final long serialVersionUID = 1L;

    public FederateHasNotBegunSave(String message) {
        super(message);
    }

    public FederateHasNotBegunSave(String message, Throwable cause) {
        super(message, cause);
    }

    public FederateHasNotBegunSave(Throwable cause) {
        super(cause);
    }
}
