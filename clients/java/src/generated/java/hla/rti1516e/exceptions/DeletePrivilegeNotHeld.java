// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class DeletePrivilegeNotHeld extends RTIexception {
    private static final long serialVersionUID = 1L;

    public DeletePrivilegeNotHeld(String message) {
        super(message);
    }

    public DeletePrivilegeNotHeld(String message, Throwable cause) {
        super(message, cause);
    }

    public DeletePrivilegeNotHeld(Throwable cause) {
        super(cause);
    }
}
