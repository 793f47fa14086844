// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e;

import java.io.Serializable;
import java.util.Set;

/** wshla takes any implementation of this. */
public interface RegionHandleSet extends Set<RegionHandle>, Cloneable, Serializable {
}
