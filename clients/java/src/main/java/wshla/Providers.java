package wshla;

import java.util.HashSet;
import java.util.Iterator;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the implementations of a service on the class path, where another RTI's jar may name some that are broken. */
public final class Providers {
    private Providers() {
    }

    /** In class path order, each made only when it is reached. One that fails to load is logged and left out. */
    public static <S> Stream<S> of(Class<S> service) {
        Iterator<S> providers = ServiceLoader.load(service).iterator();
        return Stream.iterate(next(providers), Objects::nonNull, previous -> next(providers));
    }

    private static <S> S next(Iterator<S> providers) {
        Set<String> failures = new HashSet<>();
        while (true) {
            try {
                return providers.hasNext() ? providers.next() : null;
            } catch (ServiceConfigurationError | LinkageError e) {
                String failure = e + (e.getCause() == null ? "" : ": " + e.getCause());
                // ServiceLoader does not promise to get past a failure, and then reports the same one for ever.
                if (!failures.add(failure) && e instanceof ServiceConfigurationError) {
                    return null;
                }
                System.getLogger("wshla").log(System.Logger.Level.WARNING, "A provider is left out: " + failure);
            }
        }
    }
}
