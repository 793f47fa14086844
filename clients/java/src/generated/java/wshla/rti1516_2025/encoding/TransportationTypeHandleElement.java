// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.*;
import hla.rti1516_2025.encoding.*;
import hla.rti1516_2025.exceptions.*;

final class TransportationTypeHandleElement
        extends RtiValue<HLAtransportationTypeHandle, TransportationTypeHandle>
        implements HLAtransportationTypeHandle {
    TransportationTypeHandleElement(RTIambassador rti) {
        this(rti, null);
    }

    TransportationTypeHandleElement(RTIambassador rti, TransportationTypeHandle value) {
        super(rti, 0, value);
    }

    @Override
    int lengthOf(TransportationTypeHandle given) {
        return given.encodedLength();
    }

    @Override
    void encodeValue(TransportationTypeHandle given, byte[] target, int start) throws RTIexception {
        given.encode(target, start);
    }

    @Override
    TransportationTypeHandle decodeValue(RTIambassador rti, byte[] source) throws RTIexception {
        return rti.getTransportationTypeHandleFactory().decode(source, 0);
    }
}
