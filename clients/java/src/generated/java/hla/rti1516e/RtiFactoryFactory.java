// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e;

import hla.rti1516e.exceptions.*;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import wshla.Providers;

/** Gives wshla's factory, unless the environment variable HLA_RTI_FACTORY_NAME names another on the class path. */
public class RtiFactoryFactory {
    /** The name is ignored, so that a federate which asks for its former RTI runs on wshla. */
    public static RtiFactory getRtiFactory(String name) throws RTIinternalError {
        return getRtiFactory();
    }

    public static RtiFactory getRtiFactory() throws RTIinternalError {
        String chosen = System.getenv("HLA_RTI_FACTORY_NAME");
        if (chosen == null || chosen.isEmpty()) {
            return new wshla.rti1516e.Factory();
        }
        Set<RtiFactory> all = getAvailableRtiFactories();
        for (RtiFactory factory : all) {
            if (chosen.equals(factory.rtiName())) {
                return factory;
            }
        }
        throw new RTIinternalError("HLA_RTI_FACTORY_NAME is \"" + chosen + "\", but the class path has only "
                + all.stream().map(RtiFactory::rtiName).collect(Collectors.joining(", ")) + "; unset it to use wshla");
    }

    /** The factories of all RTIs, in the order of the class path. */
    public static Set<RtiFactory> getAvailableRtiFactories() {
        return Providers.of(RtiFactory.class).collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
