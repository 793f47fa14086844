// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.nio.ByteOrder;

final class UnsignedInteger16LEElement extends Scalar<HLAunsignedInteger16LE> implements HLAunsignedInteger16LE {
    UnsignedInteger16LEElement() {
        super(2, ByteOrder.LITTLE_ENDIAN);
    }

    UnsignedInteger16LEElement(short value) {
        this();
        setValue(value);
    }

    @Override
    public short getValue() {
        return (short) bits;
    }

    @Override
    public HLAunsignedInteger16LE setValue(short value) {
        bits = value;
        return this;
    }

    @Override
    Object content() {
        return getValue();
    }
}
