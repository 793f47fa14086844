package wshla;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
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
            return declarer(name, parameters) != emptyAmbassador;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("another RTI's FederateAmbassador comes first on the class path", e);
        }
    }

    private Class<?> declarer(String name, Class<?>[] parameters) throws NoSuchMethodException {
        try {
            // Reflection would load the classes that the federate's other methods name, and a vendor's may be absent.
            MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(federate, MethodHandles.lookup());
            MethodType type = MethodType.methodType(void.class, parameters);
            return lookup.revealDirect(lookup.findVirtual(federate, name, type)).getDeclaringClass();
        } catch (IllegalAccessException | IllegalArgumentException e) {
            // The class is a proxy, or its module is not open.
            return federate.getMethod(name, parameters).getDeclaringClass();
        }
    }
}
