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
        this(rti, null);
    }

    RegionHandleElement(RTIambassador rti, RegionHandle value) {
        super(rti, 0, value);
    }

    @Override
    int lengthOf(RegionHandle given) {
        return given.encodedLength();
    }

    @Override
    void encodeValue(RegionHandle given, byte[] target, int start) throws RTIexception {
        given.encode(target, start);
    }

    @Override
    RegionHandle decodeValue(RTIambassador rti, byte[] source) throws RTIexception {
        return rti.getRegionHandleFactory().decode(source, 0);
    }
}
