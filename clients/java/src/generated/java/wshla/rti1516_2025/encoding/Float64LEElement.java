// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.nio.ByteOrder;

final class Float64LEElement extends Scalar<HLAfloat64LE> implements HLAfloat64LE {
    Float64LEElement() {
        super(8, ByteOrder.LITTLE_ENDIAN);
    }

    Float64LEElement(double value) {
        this();
        setValue(value);
    }

    @Override
    public double getValue() {
        return Double.longBitsToDouble(bits);
    }

    @Override
    public HLAfloat64LE setValue(double value) {
        bits = Double.doubleToRawLongBits(value);
        return this;
    }

    @Override
    Object content() {
        return getValue();
    }
}
