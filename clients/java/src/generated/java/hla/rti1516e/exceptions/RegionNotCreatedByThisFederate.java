// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class RegionNotCreatedByThisFederate extends RTIexception {
    private static final long serialVersionUID = 1L;

    public RegionNotCreatedByThisFederate(String message) {
        super(message);
    }

    public RegionNotCreatedByThisFederate(String message, Throwable cause) {
        super(message, cause);
    }

    public RegionNotCreatedByThisFederate(Throwable cause) {
        super(cause);
    }
}
