// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.*;
import hla.rti1516_2025.encoding.*;
import hla.rti1516_2025.exceptions.*;

final class AttributeHandleElement
        extends RtiValue<HLAattributeHandle, AttributeHandle>
        implements HLAattributeHandle {
    AttributeHandleElement(RTIambassador rti) {
        this(rti, null);
    }

    AttributeHandleElement(RTIambassador rti, AttributeHandle value) {
        super(rti, 0, value);
    }

    @Override
    int lengthOf(AttributeHandle given) {
        return given.encodedLength();
    }

    @Override
    void encodeValue(AttributeHandle given, byte[] target, int start) throws RTIexception {
        given.encode(target, start);
    }

    @Override
    AttributeHandle decodeValue(RTIambassador rti, byte[] source) throws RTIexception {
        return rti.getAttributeHandleFactory().decode(source, 0);
    }
}
