// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class DesignatorIsHLAstandardMIM extends RTIexception {
    private static final long serialVersionUID = 1L;

    public DesignatorIsHLAstandardMIM(String message) {
        super(message);
    }

    public DesignatorIsHLAstandardMIM(String message, Throwable cause) {
        super(message, cause);
    }

    public DesignatorIsHLAstandardMIM(Throwable cause) {
        super(cause);
    }
}
