// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.*;
import java.nio.ByteOrder;

final class Float32BEElement extends Scalar<HLAfloat32BE> implements HLAfloat32BE {
    Float32BEElement() {
        super(4, ByteOrder.BIG_ENDIAN);
    }

    Float32BEElement(float value) {
        this();
        setValue(value);
    }

    @Override
    public float getValue() {
        return Float.intBitsToFloat((int) bits);
    }

    @Override
    public void setValue(float value) {
        bits = Float.floatToRawIntBits(value);
    }

    @Override
    Object content() {
        return getValue();
    }
}
