// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.*;
import hla.rti1516_2025.encoding.*;
import hla.rti1516_2025.exceptions.*;

final class FederateHandleElement
        extends RtiValue<HLAfederateHandle, FederateHandle>
        implements HLAfederateHandle {
    FederateHandleElement(RTIambassador rti) {
        this(rti, null);
    }

    FederateHandleElement(RTIambassador rti, FederateHandle value) {
        super(rti, 0, value);
    }

    @Override
    int lengthOf(FederateHandle given) {
        return given.encodedLength();
    }

    @Override
    void encodeValue(FederateHandle given, byte[] target, int start) throws RTIexception {
        given.encode(target, start);
    }

    @Override
    FederateHandle decodeValue(RTIambassador rti, byte[] source) throws RTIexception {
        return rti.getFederateHandleFactory().decode(source, 0);
    }
}
