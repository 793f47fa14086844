// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.*;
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
    public void setValue(long value) {
        bits = value;
    }

    @Override
    Object content() {
        return getValue();
    }
}
