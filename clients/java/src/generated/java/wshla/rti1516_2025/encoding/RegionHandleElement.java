// clients/generate writes this file from clients/generator/java_values.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.RTIambassador;
import hla.rti1516_2025.RegionHandle;
import hla.rti1516_2025.encoding.HLAregionHandle;
import hla.rti1516_2025.exceptions.RTIexception;

final class RegionHandleElement
        extends RtiValue<HLAregionHandle, RegionHandle>
        implements HLAregionHandle {
    RegionHandleElement(RTIambassador rti) {
        super(rti, null);
    }

    RegionHandleElement(RTIambassador rti, RegionHandle value) {
        super(rti, value);
    }

    @Override
    int lengthOf(RegionHandle given) {
        return given.encodedLength();
    }

    @Override
    void encodeValue(RegionHandle given, byte[] target) throws RTIexception {
        given.encode(target, 0);
    }

    @Override
    RegionHandle decodeValue(RTIambassador rti, byte[] source) throws RTIexception {
        return rti.getRegionHandleFactory().decode(source, 0);
    }
}
