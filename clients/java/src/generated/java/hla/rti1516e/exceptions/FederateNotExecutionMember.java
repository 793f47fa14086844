// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class FederateNotExecutionMember extends RTIexception {
    private static final long serialVersionUID = 1L;

    public FederateNotExecutionMember(String message) {
        super(message);
    }

    public FederateNotExecutionMember(String message, Throwable cause) {
        super(message, cause);
    }

    public FederateNotExecutionMember(Throwable cause) {
        super(cause);
    }
}
