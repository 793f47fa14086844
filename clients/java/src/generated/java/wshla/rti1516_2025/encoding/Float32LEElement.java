// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.nio.ByteOrder;

final class Float32LEElement extends Scalar<HLAfloat32LE> implements HLAfloat32LE {
    Float32LEElement() {
        super(4, ByteOrder.LITTLE_ENDIAN);
    }

    Float32LEElement(float value) {
        this();
        setValue(value);
    }

    @Override
    public float getValue() {
        return Float.intBitsToFloat((int) bits);
    }

    @Override
    public HLAfloat32LE setValue(float value) {
        bits = Float.floatToRawIntBits(value);
        return this;
    }

    @Override
    Object content() {
        return getValue();
    }
}
