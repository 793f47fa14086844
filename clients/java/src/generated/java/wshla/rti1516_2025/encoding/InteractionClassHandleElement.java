// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.*;
import hla.rti1516_2025.encoding.*;
import hla.rti1516_2025.exceptions.*;

final class InteractionClassHandleElement
        extends RtiValue<HLAinteractionClassHandle, InteractionClassHandle>
        implements HLAinteractionClassHandle {
    InteractionClassHandleElement(RTIambassador rti) {
        this(rti, null);
    }

    InteractionClassHandleElement(RTIambassador rti, InteractionClassHandle value) {
        super(rti, 0, value);
    }

    @Override
    int lengthOf(InteractionClassHandle given) {
        return given.encodedLength();
    }

    @Override
    void encodeValue(InteractionClassHandle given, byte[] target, int start) throws RTIexception {
        given.encode(target, start);
    }

    @Override
    InteractionClassHandle decodeValue(RTIambassador rti, byte[] source) throws RTIexception {
        return rti.getInteractionClassHandleFactory().decode(source, 0);
    }
}
