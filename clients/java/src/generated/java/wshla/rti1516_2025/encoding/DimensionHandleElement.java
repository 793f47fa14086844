// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.*;
import hla.rti1516_2025.encoding.*;
import hla.rti1516_2025.exceptions.*;

final class DimensionHandleElement
        extends RtiValue<HLAdimensionHandle, DimensionHandle>
        implements HLAdimensionHandle {
    DimensionHandleElement(RTIambassador rti) {
        this(rti, null);
    }

    DimensionHandleElement(RTIambassador rti, DimensionHandle value) {
        super(rti, 0, value);
    }

    @Override
    int lengthOf(DimensionHandle given) {
        return given.encodedLength();
    }

    @Override
    void encodeValue(DimensionHandle given, byte[] target, int start) throws RTIexception {
        given.encode(target, start);
    }

    @Override
    DimensionHandle decodeValue(RTIambassador rti, byte[] source) throws RTIexception {
        return rti.getDimensionHandleFactory().decode(source, 0);
    }
}
