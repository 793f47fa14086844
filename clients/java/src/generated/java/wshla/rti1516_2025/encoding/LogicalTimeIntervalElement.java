// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.*;
import hla.rti1516_2025.encoding.*;
import hla.rti1516_2025.exceptions.*;
import hla.rti1516_2025.time.*;

final class LogicalTimeIntervalElement<T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>
        extends RtiValue<HLAlogicalTimeInterval<T, U>, U>
        implements HLAlogicalTimeInterval<T, U> {
    LogicalTimeIntervalElement(RTIambassador rti) {
        this(rti, null);
    }

    LogicalTimeIntervalElement(RTIambassador rti, U value) {
        super(rti, COUNT, value);
    }

    @Override
    int lengthOf(U given) {
        return given.encodedLength();
    }

    @Override
    void encodeValue(U given, byte[] target, int start) throws RTIexception {
        given.encode(target, start);
    }

    @SuppressWarnings("unchecked")
    @Override
    U decodeValue(RTIambassador rti, byte[] source) throws RTIexception {
        return (U) rti.getTimeFactory().decodeInterval(source, 0);
    }
}
