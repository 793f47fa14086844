// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.nio.ByteOrder;

final class UnsignedInteger16BEElement extends Scalar<HLAunsignedInteger16BE> implements HLAunsignedInteger16BE {
    UnsignedInteger16BEElement() {
        super(2, ByteOrder.BIG_ENDIAN);
    }

    UnsignedInteger16BEElement(short value) {
        this();
        setValue(value);
    }

    @Override
    public short getValue() {
        return (short) bits;
    }

    @Override
    public HLAunsignedInteger16BE setValue(short value) {
        bits = value;
        return this;
    }

    @Override
    Object content() {
        return getValue();
    }
}
