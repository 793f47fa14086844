// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.*;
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
    public void setValue(int value) {
        bits = value;
    }

    @Override
    Object content() {
        return getValue();
    }
}
