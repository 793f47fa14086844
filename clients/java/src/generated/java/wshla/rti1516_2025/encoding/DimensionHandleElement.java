// clients/generate writes this file from clients/generator/java_values.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.DimensionHandle;
import hla.rti1516_2025.RTIambassador;
import hla.rti1516_2025.encoding.HLAdimensionHandle;
import hla.rti1516_2025.exceptions.RTIexception;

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
