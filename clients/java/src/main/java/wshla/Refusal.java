package wshla;

import java.util.Arrays;

/** An exception of the standard, by name. Each edition turns it into its own class before a federate sees it. */
public final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    private final String name;

    public Refusal(String name, String message) {
        this(name, message, null);
    }

    public Refusal(String name, String message, Throwable cause) {
        super(message, cause, false, false);
        this.name = name;
    }

    /**
     * Throws the exception of this name in a package. The compiler takes it as unchecked. The federate's compiler does
     * not, since the native library gives only exceptions that the standard's interface declares for the service.
     *
     * @return never; write {@code throw refusal.throwFrom(...)} so that the compiler knows
     */
    public RuntimeException throwFrom(String exceptionPackage) {
        Throwable standard;
        try {
            standard = Class.forName(exceptionPackage + "." + name).asSubclass(Throwable.class)
                    .getConstructor(String.class, Throwable.class).newInstance(getMessage(), getCause());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(name + ": " + getMessage(), e);
        }
        // The trace starts at the service, without this method and the edition's that has called it.
        StackTraceElement[] trace = new Throwable().getStackTrace();
        standard.setStackTrace(Arrays.copyOfRange(trace, Math.min(2, trace.length), trace.length));
        return Refusal.<RuntimeException>throwUnchecked(standard);
    }

    @SuppressWarnings("unchecked")
    private static <E extends Throwable> E throwUnchecked(Throwable exception) throws E {
        throw (E) exception;
    }
}
