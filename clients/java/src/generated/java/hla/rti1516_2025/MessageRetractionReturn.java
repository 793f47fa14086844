// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

import java.io.Serializable;

/** A record of the standard. */
public final class MessageRetractionReturn implements Serializable {
    private static final long serialVersionUID = 1L;

    public final boolean retractionHandleIsValid;
    public final MessageRetractionHandle handle;

    public MessageRetractionReturn(boolean retractionHandleIsValid, MessageRetractionHandle handle) {
        this.retractionHandleIsValid = retractionHandleIsValid;
        this.handle = handle;
    }
}
