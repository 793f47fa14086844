// clients/generate writes this file from clients/generator/java_values.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.HLAASCIIchar;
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
