package wshla;

import java.util.Arrays;

/** Chooses among a callback's overloads, so that no message ends in the empty body of one that a federate inherits. */
public final class Overloads {
    private final Class<?> federate;
    private final Class<?> emptyAmbassador;

    public Overloads(Class<?> federate, Class<?> emptyAmbassador) {
        this.federate = federate;
        this.emptyAmbassador = emptyAmbassador;
    }

    /**
     * Takes the parameters of each overload, shortest first. For each, it gives the one to run in its place: the same
     * if the federate overrides it, else the nearest longer one that it overrides, else the nearest shorter one.
     */
    public int[] choose(String name, Class<?>[]... overloads) {
        int[] chosen = new int[overloads.length];
        int undecided = 0;
        int longest = 0;
        for (int overload = 0; overload < overloads.length; overload++) {
            if (isOverridden(name, overloads[overload])) {
                longest = overload;
                while (undecided <= overload) {
                    chosen[undecided++] = overload;
                }
            }
        }
        Arrays.fill(chosen, undecided, chosen.length, longest);
        return chosen;
    }

    private boolean isOverridden(String name, Class<?>[] parameters) {
        try {
            return federate.getMethod(name, parameters).getDeclaringClass() != emptyAmbassador;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("another RTI's FederateAmbassador comes first on the class path", e);
        }
    }
}
