// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e;

import java.io.Serializable;

/** Makes an empty {@link RegionHandleSet}. */
public interface RegionHandleSetFactory extends Serializable {
    RegionHandleSet create();
}
