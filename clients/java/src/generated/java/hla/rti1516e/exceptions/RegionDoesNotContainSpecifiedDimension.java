// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class RegionDoesNotContainSpecifiedDimension extends RTIexception {
    private static final long serialVersionUID = 1L;

    public RegionDoesNotContainSpecifiedDimension(String message) {
        super(message);
    }

    public RegionDoesNotContainSpecifiedDimension(String message, Throwable cause) {
        super(message, cause);
    }

    public RegionDoesNotContainSpecifiedDimension(Throwable cause) {
        super(cause);
    }
}
