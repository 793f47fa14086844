// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.nio.ByteOrder;

final class OctetPairLEElement extends Scalar<HLAoctetPairLE> implements HLAoctetPairLE {
    OctetPairLEElement() {
        super(2, ByteOrder.LITTLE_ENDIAN);
    }

    OctetPairLEElement(short value) {
        this();
        setValue(value);
    }

    @Override
    public short getValue() {
        return (short) bits;
    }

    @Override
    public HLAoctetPairLE setValue(short value) {
        bits = value;
        return this;
    }

    @Override
    Object content() {
        return getValue();
    }
}
