// `clients/generate` writes this file. Change clients/generator/java instead.
package wshla.rti1516e;

import hla.rti1516e.*;

/** The producing federate and the sent regions of a message. Each is null unless its switch is on. */
public final class Supplement implements FederateAmbassador.SupplementalReflectInfo,
        FederateAmbassador.SupplementalReceiveInfo, FederateAmbassador.SupplementalRemoveInfo {
    private final FederateHandle producer;
    private final RegionHandleSet regions;

    Supplement(FederateHandle producer, RegionHandleSet regions) {
        this.producer = producer;
        this.regions = regions;
    }

    @Override
    public boolean hasProducingFederate() {
        return producer != null;
    }

    @Override
    public FederateHandle getProducingFederate() {
        return producer;
    }

    @Override
    public boolean hasSentRegions() {
        return regions != null;
    }

    @Override
    public RegionHandleSet getSentRegions() {
        return regions;
    }
}
