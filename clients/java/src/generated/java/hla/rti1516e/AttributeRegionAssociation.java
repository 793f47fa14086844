// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e;

import java.io.Serializable;

/** A record of the standard. */
public final class AttributeRegionAssociation implements Serializable {
    private static final long serialVersionUID = 1L;

    public final AttributeHandleSet ahset;
    public final RegionHandleSet rhset;

    public AttributeRegionAssociation(AttributeHandleSet ahset, RegionHandleSet rhset) {
        this.ahset = ahset;
        this.rhset = rhset;
    }
}
