// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.nio.ByteOrder;

final class UnsignedInteger64BEElement extends Scalar<HLAunsignedInteger64BE> implements HLAunsignedInteger64BE {
    UnsignedInteger64BEElement() {
        super(8, ByteOrder.BIG_ENDIAN);
    }

    UnsignedInteger64BEElement(long value) {
        this();
        setValue(value);
    }

    @Override
    public long getValue() {
        return bits;
    }

    @Override
    public HLAunsignedInteger64BE setValue(long value) {
        bits = value;
        return this;
    }

    @Override
    Object content() {
        return getValue();
    }
}
