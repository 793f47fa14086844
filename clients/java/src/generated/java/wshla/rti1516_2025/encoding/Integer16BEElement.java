// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.nio.ByteOrder;

final class Integer16BEElement extends Scalar<HLAinteger16BE> implements HLAinteger16BE {
    Integer16BEElement() {
        super(2, ByteOrder.BIG_ENDIAN);
    }

    Integer16BEElement(short value) {
        this();
        setValue(value);
    }

    @Override
    public short getValue() {
        return (short) bits;
    }

    @Override
    public HLAinteger16BE setValue(short value) {
        bits = value;
        return this;
    }

    @Override
    Object content() {
        return getValue();
    }
}
