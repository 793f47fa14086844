// clients/generate writes this file from clients/generator/java_values.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.RTIambassador;
import hla.rti1516_2025.encoding.HLAlogicalTimeInterval;
import hla.rti1516_2025.exceptions.RTIexception;
import hla.rti1516_2025.time.LogicalTime;
import hla.rti1516_2025.time.LogicalTimeInterval;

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
