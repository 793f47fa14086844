// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.*;
import java.nio.ByteOrder;

final class ASCIIcharElement extends Scalar<HLAASCIIchar> implements HLAASCIIchar {
    ASCIIcharElement() {
        super(1, ByteOrder.BIG_ENDIAN);
    }

    ASCIIcharElement(byte value) {
        this();
        setValue(value);
    }

    @Override
    public byte getValue() {
        return (byte) bits;
    }

    @Override
    public void setValue(byte value) {
        bits = value;
    }

    @Override
    Object content() {
        return getValue();
    }
}
