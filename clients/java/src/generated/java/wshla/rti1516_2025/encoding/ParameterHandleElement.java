// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.*;
import hla.rti1516_2025.encoding.*;
import hla.rti1516_2025.exceptions.*;

final class ParameterHandleElement
        extends RtiValue<HLAparameterHandle, ParameterHandle>
        implements HLAparameterHandle {
    ParameterHandleElement(RTIambassador rti) {
        this(rti, null);
    }

    ParameterHandleElement(RTIambassador rti, ParameterHandle value) {
        super(rti, 0, value);
    }

    @Override
    int lengthOf(ParameterHandle given) {
        return given.encodedLength();
    }

    @Override
    void encodeValue(ParameterHandle given, byte[] target, int start) throws RTIexception {
        given.encode(target, start);
    }

    @Override
    ParameterHandle decodeValue(RTIambassador rti, byte[] source) throws RTIexception {
        return rti.getParameterHandleFactory().decode(source, 0);
    }
}
