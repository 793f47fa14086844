// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.*;
import java.nio.ByteOrder;

final class Float64BEElement extends Scalar<HLAfloat64BE> implements HLAfloat64BE {
    Float64BEElement() {
        super(8, ByteOrder.BIG_ENDIAN);
    }

    Float64BEElement(double value) {
        this();
        setValue(value);
    }

    @Override
    public double getValue() {
        return Double.longBitsToDouble(bits);
    }

    @Override
    public void setValue(double value) {
        bits = Double.doubleToRawLongBits(value);
    }

    @Override
    Object content() {
        return getValue();
    }
}
