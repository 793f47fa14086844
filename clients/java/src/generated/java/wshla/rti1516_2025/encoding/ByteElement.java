// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.nio.ByteOrder;

final class ByteElement extends Scalar<HLAbyte> implements HLAbyte {
    ByteElement() {
        super(1, ByteOrder.BIG_ENDIAN);
    }

    ByteElement(byte value) {
        this();
        setValue(value);
    }

    @Override
    public byte getValue() {
        return (byte) bits;
    }

    @Override
    public HLAbyte setValue(byte value) {
        bits = value;
        return this;
    }

    @Override
    Object content() {
        return getValue();
    }
}
