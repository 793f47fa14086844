// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.time;

import hla.rti1516_2025.*;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import wshla.Providers;

/** Finds the time factories on the class path. Where several match, the first on the path is chosen. */
@SuppressWarnings("rawtypes")
public class LogicalTimeFactoryFactory {
    /** The factory with this name, or null. The empty name stands for HLAfloat64Time. */
    public static LogicalTimeFactory<?, ?> getLogicalTimeFactory(String name) {
        String wanted = Objects.requireNonNull(name, "the time type's name is null").isEmpty()
                ? "HLAfloat64Time"
                : name;
        return all().filter(factory -> wanted.equals(factory.getName())).findFirst().orElse(null);
    }

    /** The factory of this class or interface, or null. */
    public static <T extends LogicalTimeFactory<?, ?>> T getLogicalTimeFactory(Class<T> type) {
        return all().filter(type::isInstance).findFirst().map(type::cast).orElse(null);
    }

    /** One factory for each name. */
    public static Set<LogicalTimeFactory<?, ?>> getAvailableLogicalTimeFactories() {
        Set<String> names = new HashSet<>();
        Set<LogicalTimeFactory<?, ?>> chosen = new LinkedHashSet<>();
        all().filter(factory -> names.add(factory.getName())).forEach(chosen::add);
        return chosen;
    }

    private static Stream<LogicalTimeFactory> all() {
        return Providers.of(LogicalTimeFactory.class);
    }
}
