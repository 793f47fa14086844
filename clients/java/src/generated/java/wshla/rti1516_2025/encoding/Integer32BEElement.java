// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.nio.ByteOrder;

final class Integer32BEElement extends Scalar<HLAinteger32BE> implements HLAinteger32BE {
    Integer32BEElement() {
        super(4, ByteOrder.BIG_ENDIAN);
    }

    Integer32BEElement(int value) {
        this();
        setValue(value);
    }

    @Override
    public int getValue() {
        return (int) bits;
    }

    @Override
    public HLAinteger32BE setValue(int value) {
        bits = value;
        return this;
    }

    @Override
    Object content() {
        return getValue();
    }
}
