// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.nio.ByteOrder;

final class OctetPairBEElement extends Scalar<HLAoctetPairBE> implements HLAoctetPairBE {
    OctetPairBEElement() {
        super(2, ByteOrder.BIG_ENDIAN);
    }

    OctetPairBEElement(short value) {
        this();
        setValue(value);
    }

    @Override
    public short getValue() {
        return (short) bits;
    }

    @Override
    public HLAoctetPairBE setValue(short value) {
        bits = value;
        return this;
    }

    @Override
    Object content() {
        return getValue();
    }
}
