// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidLocalSettingsDesignator extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidLocalSettingsDesignator(String message) {
        super(message);
    }

    public InvalidLocalSettingsDesignator(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidLocalSettingsDesignator(Throwable cause) {
        super(cause);
    }
}
