// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class FederateAlreadyExecutionMember extends RTIexception {
    private static final long serialVersionUID = 1L;

    public FederateAlreadyExecutionMember(String message) {
        super(message);
    }

    public FederateAlreadyExecutionMember(String message, Throwable cause) {
        super(message, cause);
    }

    public FederateAlreadyExecutionMember(Throwable cause) {
        super(cause);
    }
}
