// clients/generate writes this file from clients/generator/java_values.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.HLAoctetPairBE;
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
    public void setValue(short value) {
        bits = value;
    }

    @Override
    Object content() {
        return getValue();
    }
}
