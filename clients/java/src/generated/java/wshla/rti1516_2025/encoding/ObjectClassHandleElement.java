// clients/generate writes this file from clients/generator/java_values.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.ObjectClassHandle;
import hla.rti1516_2025.RTIambassador;
import hla.rti1516_2025.encoding.HLAobjectClassHandle;
import hla.rti1516_2025.exceptions.RTIexception;

final class ObjectClassHandleElement
        extends RtiValue<HLAobjectClassHandle, ObjectClassHandle>
        implements HLAobjectClassHandle {
    ObjectClassHandleElement(RTIambassador rti) {
        this(rti, null);
    }

    ObjectClassHandleElement(RTIambassador rti, ObjectClassHandle value) {
        super(rti, 0, value);
    }

    @Override
    int lengthOf(ObjectClassHandle given) {
        return given.encodedLength();
    }

    @Override
    void encodeValue(ObjectClassHandle given, byte[] target, int start) throws RTIexception {
        given.encode(target, start);
    }

    @Override
    ObjectClassHandle decodeValue(RTIambassador rti, byte[] source) throws RTIexception {
        return rti.getObjectClassHandleFactory().decode(source, 0);
    }
}
