// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.*;
import hla.rti1516_2025.encoding.*;
import hla.rti1516_2025.exceptions.*;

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
