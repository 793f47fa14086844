// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class UnsupportedCallbackModel extends RTIexception {
    private static final long serialVersionUID = 1L;

    public UnsupportedCallbackModel(String message) {
        super(message);
    }

    public UnsupportedCallbackModel(String message, Throwable cause) {
        super(message, cause);
    }

    public UnsupportedCallbackModel(Throwable cause) {
        super(cause);
    }
}
