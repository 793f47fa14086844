// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e;

import java.io.Serializable;
import java.util.List;

/** wshla takes any implementation of this. */
public interface AttributeSetRegionSetPairList extends List<AttributeRegionAssociation>, Cloneable, Serializable {
}
