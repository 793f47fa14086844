// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e;

import java.io.Serializable;

/** Makes an empty {@link AttributeSetRegionSetPairList}. */
public interface AttributeSetRegionSetPairListFactory extends Serializable {
    AttributeSetRegionSetPairList create(int capacity);
}
