// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class AlreadyConnected extends RTIexception {
    private static final long serialVersionUID = 1L;

    public AlreadyConnected(String message) {
        super(message);
    }

    public AlreadyConnected(String message, Throwable cause) {
        super(message, cause);
    }

    public AlreadyConnected(Throwable cause) {
        super(cause);
    }
}
