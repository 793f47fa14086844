// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class RegionInUseForUpdateOrSubscription extends RTIexception {
    private static final long serialVersionUID = 1L;

    public RegionInUseForUpdateOrSubscription(String message) {
        super(message);
    }

    public RegionInUseForUpdateOrSubscription(String message, Throwable cause) {
        super(message, cause);
    }

    public RegionInUseForUpdateOrSubscription(Throwable cause) {
        super(cause);
    }
}
