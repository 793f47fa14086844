// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.*;
import hla.rti1516_2025.encoding.*;
import hla.rti1516_2025.exceptions.*;

final class ObjectInstanceHandleElement
        extends RtiValue<HLAobjectInstanceHandle, ObjectInstanceHandle>
        implements HLAobjectInstanceHandle {
    ObjectInstanceHandleElement(RTIambassador rti) {
        this(rti, null);
    }

    ObjectInstanceHandleElement(RTIambassador rti, ObjectInstanceHandle value) {
        super(rti, 0, value);
    }

    @Override
    int lengthOf(ObjectInstanceHandle given) {
        return given.encodedLength();
    }

    @Override
    void encodeValue(ObjectInstanceHandle given, byte[] target, int start) throws RTIexception {
        given.encode(target, start);
    }

    @Override
    ObjectInstanceHandle decodeValue(RTIambassador rti, byte[] source) throws RTIexception {
        return rti.getObjectInstanceHandleFactory().decode(source, 0);
    }
}
