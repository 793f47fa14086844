// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.*;
import hla.rti1516_2025.encoding.*;
import hla.rti1516_2025.exceptions.*;
import hla.rti1516_2025.time.*;

final class LogicalTimeElement<T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>
        extends RtiValue<HLAlogicalTime<T, U>, T>
        implements HLAlogicalTime<T, U> {
    LogicalTimeElement(RTIambassador rti) {
        this(rti, null);
    }

    LogicalTimeElement(RTIambassador rti, T value) {
        super(rti, COUNT, value);
    }

    @Override
    int lengthOf(T given) {
        return given.encodedLength();
    }

    @Override
    void encodeValue(T given, byte[] target, int start) throws RTIexception {
        given.encode(target, start);
    }

    @SuppressWarnings("unchecked")
    @Override
    T decodeValue(RTIambassador rti, byte[] source) throws RTIexception {
        return (T) rti.getTimeFactory().decodeTime(source, 0);
    }
}
