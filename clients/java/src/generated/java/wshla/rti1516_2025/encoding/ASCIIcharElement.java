// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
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
    public HLAASCIIchar setValue(byte value) {
        bits = value;
        return this;
    }

    @Override
    Object content() {
        return getValue();
    }
}
