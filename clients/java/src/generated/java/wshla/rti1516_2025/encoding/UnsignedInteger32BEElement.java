// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.nio.ByteOrder;

final class UnsignedInteger32BEElement extends Scalar<HLAunsignedInteger32BE> implements HLAunsignedInteger32BE {
    UnsignedInteger32BEElement() {
        super(4, ByteOrder.BIG_ENDIAN);
    }

    UnsignedInteger32BEElement(int value) {
        this();
        setValue(value);
    }

    @Override
    public int getValue() {
        return (int) bits;
    }

    @Override
    public HLAunsignedInteger32BE setValue(int value) {
        bits = value;
        return this;
    }

    @Override
    Object content() {
        return getValue();
    }
}
