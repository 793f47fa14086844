// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.nio.ByteOrder;

final class UnsignedInteger32LEElement extends Scalar<HLAunsignedInteger32LE> implements HLAunsignedInteger32LE {
    UnsignedInteger32LEElement() {
        super(4, ByteOrder.LITTLE_ENDIAN);
    }

    UnsignedInteger32LEElement(int value) {
        this();
        setValue(value);
    }

    @Override
    public int getValue() {
        return (int) bits;
    }

    @Override
    public HLAunsignedInteger32LE setValue(int value) {
        bits = value;
        return this;
    }

    @Override
    Object content() {
        return getValue();
    }
}
