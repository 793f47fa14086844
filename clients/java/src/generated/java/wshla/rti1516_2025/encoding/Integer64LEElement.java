// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.nio.ByteOrder;

final class Integer64LEElement extends Scalar<HLAinteger64LE> implements HLAinteger64LE {
    Integer64LEElement() {
        super(8, ByteOrder.LITTLE_ENDIAN);
    }

    Integer64LEElement(long value) {
        this();
        setValue(value);
    }

    @Override
    public long getValue() {
        return bits;
    }

    @Override
    public HLAinteger64LE setValue(long value) {
        bits = value;
        return this;
    }

    @Override
    Object content() {
        return getValue();
    }
}
