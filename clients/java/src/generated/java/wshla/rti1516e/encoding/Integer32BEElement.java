// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.*;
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
    public void setValue(int value) {
        bits = value;
    }

    @Override
    Object content() {
        return getValue();
    }
}
