package wshla.values;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static wshla.values.Hex.assertBytes;
import static wshla.values.Hex.bytes;

import hla.rti1516_2025.encoding.EncoderException;
import hla.rti1516_2025.encoding.EncoderFactory;
import hla.rti1516_2025.encoding.HLAextendableVariantRecord;
import hla.rti1516_2025.encoding.HLAfixedRecord;
import hla.rti1516_2025.encoding.HLAoctet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import wshla.rti1516_2025.encoding.Encoders;

/** A receiver that knows alternative 1 reads a record of the variant and then an octet. */
class ExtendableVariantRecordTest {
    private final EncoderFactory factory = new Encoders();
    private final HLAextendableVariantRecord<HLAoctet> variant =
            factory.createHLAextendableVariantRecord(factory.createHLAoctet());
    private final HLAoctet next = factory.createHLAoctet();
    private final HLAfixedRecord record = factory.createHLAfixedRecord();

    @BeforeEach
    void build() {
        variant.setVariant(factory.createHLAoctet((byte) 1), factory.createHLAinteger16BE());
        record.add(variant);
        record.add(next);
    }

    @Test
    void anUnknownAlternativeIsSkippedAndSentOnUnchanged() throws Exception {
        record.decode(bytes("05000000 00000003 AABBCC 09"));
        assertEquals(9, next.getValue());
        assertThrows(EncoderException.class, variant::getValue);
        assertBytes("05000000 00000003 AABBCC 09", record.toByteArray());

        variant.getDiscriminant().setValue((byte) 1);
        assertBytes("01000000 00000002 0000 09", record.toByteArray());
    }

    @Test
    void anAlternativeThatTheSenderLacksHasNoStaleValue() throws Exception {
        record.decode(bytes("01000000 00000002 0007 09"));
        assertEquals(factory.createHLAinteger16BE((short) 7), variant.getValue());
        record.decode(bytes("01000000 00000000 08"));
        assertEquals(8, next.getValue());
        assertEquals("the sender gave no alternative for HLAoctet<1>",
                assertThrows(EncoderException.class, variant::getValue).getMessage());
    }

    @Test
    void theNextFieldFollowsTheLengthNotTheAlternative() throws Exception {
        record.decode(bytes("01000000 00000004 0007 0000 09"));
        assertEquals(9, next.getValue());
    }
}
