// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class SynchronizationPointLabelNotAnnounced extends RTIexception {
    private static final long serialVersionUID = 1L;

    public SynchronizationPointLabelNotAnnounced(String message) {
        super(message);
    }

    public SynchronizationPointLabelNotAnnounced(String message, Throwable cause) {
        super(message, cause);
    }

    public SynchronizationPointLabelNotAnnounced(Throwable cause) {
        super(cause);
    }
}
