// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.*;
import java.nio.ByteOrder;

final class BooleanElement extends Scalar<HLAboolean> implements HLAboolean {
    BooleanElement() {
        super(4, ByteOrder.BIG_ENDIAN);
    }

    BooleanElement(boolean value) {
        this();
        setValue(value);
    }

    @Override
    public boolean getValue() {
        return bits != 0;
    }

    @Override
    public void setValue(boolean value) {
        bits = value ? 1 : 0;
    }

    @Override
    Object content() {
        return getValue();
    }
}
