// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.nio.ByteOrder;

final class UnicodeCharElement extends Scalar<HLAunicodeChar> implements HLAunicodeChar {
    UnicodeCharElement() {
        super(2, ByteOrder.BIG_ENDIAN);
    }

    UnicodeCharElement(short value) {
        this();
        setValue(value);
    }

    @Override
    public short getValue() {
        return (short) bits;
    }

    @Override
    public HLAunicodeChar setValue(short value) {
        bits = value;
        return this;
    }

    @Override
    Object content() {
        return getValue();
    }
}
