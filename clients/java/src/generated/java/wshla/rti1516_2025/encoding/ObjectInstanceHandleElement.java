// clients/generate writes this file from clients/generator/java_values.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.ObjectInstanceHandle;
import hla.rti1516_2025.RTIambassador;
import hla.rti1516_2025.encoding.HLAobjectInstanceHandle;
import hla.rti1516_2025.exceptions.RTIexception;

final class ObjectInstanceHandleElement
        extends RtiValue<HLAobjectInstanceHandle, ObjectInstanceHandle>
        implements HLAobjectInstanceHandle {
    ObjectInstanceHandleElement(RTIambassador rti) {
        super(rti, null);
    }

    ObjectInstanceHandleElement(RTIambassador rti, ObjectInstanceHandle value) {
        super(rti, value);
    }

    @Override
    int lengthOf(ObjectInstanceHandle given) {
        return given.encodedLength();
    }

    @Override
    void encodeValue(ObjectInstanceHandle given, byte[] target) throws RTIexception {
        given.encode(target, 0);
    }

    @Override
    ObjectInstanceHandle decodeValue(RTIambassador rti, byte[] source) throws RTIexception {
        return rti.getObjectInstanceHandleFactory().decode(source, 0);
    }
}
