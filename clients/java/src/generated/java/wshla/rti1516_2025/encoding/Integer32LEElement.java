// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.nio.ByteOrder;

final class Integer32LEElement extends Scalar<HLAinteger32LE> implements HLAinteger32LE {
    Integer32LEElement() {
        super(4, ByteOrder.LITTLE_ENDIAN);
    }

    Integer32LEElement(int value) {
        this();
        setValue(value);
    }

    @Override
    public int getValue() {
        return (int) bits;
    }

    @Override
    public HLAinteger32LE setValue(int value) {
        bits = value;
        return this;
    }

    @Override
    Object content() {
        return getValue();
    }
}
