// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class MessageCanNoLongerBeRetracted extends RTIexception {
    private static final long serialVersionUID = 1L;

    public MessageCanNoLongerBeRetracted(String message) {
        super(message);
    }

    public MessageCanNoLongerBeRetracted(String message, Throwable cause) {
        super(message, cause);
    }

    public MessageCanNoLongerBeRetracted(Throwable cause) {
        super(cause);
    }
}
