// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

import java.io.Serializable;
import java.util.Set;

/** wshla takes any implementation of this. */
public interface FederateHandleSet extends Set<FederateHandle>, Cloneable, Serializable {
    FederateHandleSet clone();
}
