// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.*;
import hla.rti1516_2025.encoding.*;
import hla.rti1516_2025.exceptions.*;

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
