// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.nio.ByteOrder;

final class Integer64BEElement extends Scalar<HLAinteger64BE> implements HLAinteger64BE {
    Integer64BEElement() {
        super(8, ByteOrder.BIG_ENDIAN);
    }

    Integer64BEElement(long value) {
        this();
        setValue(value);
    }

    @Override
    public long getValue() {
        return bits;
    }

    @Override
    public HLAinteger64BE setValue(long value) {
        bits = value;
        return this;
    }

    @Override
    Object content() {
        return getValue();
    }
}
