// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.nio.ByteOrder;

final class Integer16LEElement extends Scalar<HLAinteger16LE> implements HLAinteger16LE {
    Integer16LEElement() {
        super(2, ByteOrder.LITTLE_ENDIAN);
    }

    Integer16LEElement(short value) {
        this();
        setValue(value);
    }

    @Override
    public short getValue() {
        return (short) bits;
    }

    @Override
    public HLAinteger16LE setValue(short value) {
        bits = value;
        return this;
    }

    @Override
    Object content() {
        return getValue();
    }
}
