// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.*;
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
    public void setValue(long value) {
        bits = value;
    }

    @Override
    Object content() {
        return getValue();
    }
}
