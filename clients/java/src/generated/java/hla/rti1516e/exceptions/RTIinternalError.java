// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public class RTIinternalError extends RTIexception {
    private static final long serialVersionUID = 1L;

    public RTIinternalError(String message) {
        super(message);
    }

    public RTIinternalError(String message, Throwable cause) {
        super(message, cause);
    }

    public RTIinternalError(Throwable cause) {
        super(cause);
    }
}
