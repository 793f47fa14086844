package wshla.values;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static wshla.values.Hex.assertBytes;
import static wshla.values.Hex.bytes;

import hla.rti1516e.encoding.ByteWrapper;
import hla.rti1516e.encoding.DataElement;
import hla.rti1516e.encoding.DataElementFactory;
import hla.rti1516e.encoding.DecoderException;
import hla.rti1516e.encoding.EncoderException;
import hla.rti1516e.encoding.EncoderFactory;
import hla.rti1516e.encoding.HLAfixedRecord;
import hla.rti1516e.encoding.HLAinteger32BE;
import hla.rti1516e.encoding.HLAoctet;
import hla.rti1516e.encoding.HLAvariableArray;
import hla.rti1516e.encoding.HLAvariantRecord;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import wshla.rti1516e.encoding.Encoders;

/** What the vectors cannot show: how elements behave as a federate changes, shares and misuses them. */
class ElementsTest {
    private final EncoderFactory factory = new Encoders();

    /** A federate's own element, which neither aligns itself nor implements equals. */
    private static final class Text implements DataElement {
        private final int boundary;
        private String value;

        Text(int boundary, String value) {
            this.boundary = boundary;
            this.value = value;
        }

        @Override
        public int getOctetBoundary() {
            return boundary;
        }

        @Override
        public int getEncodedLength() {
            return value.length() + 1;
        }

        @Override
        public byte[] toByteArray() {
            return (value + '\0').getBytes(StandardCharsets.US_ASCII);
        }

        @Override
        public void encode(ByteWrapper target) {
            target.put(toByteArray());
        }

        @Override
        public void decode(ByteWrapper source) {
            value = "";
            for (int next = source.get(); next != 0; next = source.get()) {
                value += (char) next;
            }
        }

        @Override
        public void decode(byte[] source) {
            decode(new ByteWrapper(source));
        }
    }

    private HLAoctet octet(int value) {
        return factory.createHLAoctet((byte) value);
    }

    private HLAfixedRecord record(DataElement... fields) {
        HLAfixedRecord record = factory.createHLAfixedRecord();
        for (DataElement field : fields) {
            record.add(field);
        }
        return record;
    }

    private HLAvariableArray<DataElement> array(DataElementFactory<DataElement> items) {
        return factory.createHLAvariableArray(items);
    }

    /** A type that contains itself twice, with another field last. */
    private HLAfixedRecord tree(DataElementFactory<DataElement> leaf) {
        return record(array(i -> tree(leaf)), array(i -> tree(leaf)), array(leaf));
    }

    private static void assertRefused(Class<? extends Exception> kind, String message, Executable action) {
        assertEquals(message, assertThrows(kind, action).getMessage());
    }

    @Test
    void paddingIsZeroInAReusedBufferAndCountsFromTheWrappersStart() throws Exception {
        byte[] buffer = bytes("FF".repeat(10));
        ByteWrapper wrapper = new ByteWrapper(buffer, 1, 8);
        octet(1).encode(wrapper);
        factory.createHLAinteger32BE(2).encode(wrapper);
        assertBytes("FF 01000000 00000002 FF", buffer);

        HLAinteger32BE number = factory.createHLAinteger32BE();
        wrapper.reset();
        octet(0).decode(wrapper);
        number.decode(wrapper);
        assertEquals(2, number.getValue());
        assertEquals(0, wrapper.remaining());
    }

    @Test
    void aSliceEndsWhereItsWrapperDoes() {
        ByteWrapper wrapper = new ByteWrapper(bytes("01 02 03 04"), 0, 3);
        wrapper.advance(1);
        ByteWrapper slice = wrapper.slice();
        assertEquals(2, slice.remaining());
        assertEquals(2, slice.get());
        assertEquals(1, wrapper.getPos());
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> wrapper.slice(3));
    }

    @Test
    void aPartThatChangesAfterEncodingMovesToItsNewBoundary() {
        HLAfixedRecord inner = record(octet(2));
        HLAfixedRecord outer = record(octet(1), record(inner));
        assertBytes("01 02", outer.toByteArray());

        inner.add(factory.createHLAinteger32BE(3));
        assertBytes("01000000 02000000 00000003", outer.toByteArray());

        Iterator<DataElement> fields = inner.iterator();
        fields.next();
        fields.next();
        fields.remove();
        assertBytes("01 02", outer.toByteArray());
    }

    @Test
    void aVariantRecordThatChangesAfterEncodingMovesToItsNewBoundary() {
        HLAvariantRecord<DataElement> variant = factory.createHLAvariantRecord(octet(2));
        variant.setVariant(octet(2), octet(3));
        HLAfixedRecord outer = record(octet(1), record(variant));
        assertBytes("01 02 03", outer.toByteArray());

        variant.setVariant(octet(4), factory.createHLAinteger16BE());
        assertBytes("0100 0200 03", outer.toByteArray());

        variant.setDiscriminant(factory.createHLAinteger32BE(2));
        assertBytes("01000000 00000002 03", outer.toByteArray());
    }

    @Test
    void aFederatesOwnElementIsAlignedAndHandedBack() throws Exception {
        Text text = new Text(2, "Hi");
        HLAfixedRecord record = record(octet(1), text, factory.createHLAinteger16BE((short) 2));
        assertBytes("0100 48690000 0002", record.toByteArray());
        record.decode(bytes("0100 4100 0003"));
        assertSame(text, record.get(1));
        assertEquals("A", text.value);
        assertEquals(factory.createHLAinteger16BE((short) 3), record.get(2));
        assertThrows(DecoderException.class, () -> record.decode(bytes("0100 41")));
    }

    @Test
    void aDiscriminantIsMatchedByItsBytes() throws Exception {
        HLAoctet shorter = octet(1);
        HLAoctet longer = octet(2);
        HLAvariantRecord<Text> variant = factory.createHLAvariantRecord(new Text(1, ""));
        variant.setVariant(new Text(1, "A"), shorter);
        variant.setVariant(new Text(1, "AAAAAAAAA"), longer);
        variant.decode(bytes("41".repeat(9) + "00 07"));
        assertSame(longer, variant.getValue());
        variant.decode(bytes("4100 08"));
        assertSame(shorter, variant.getValue());
        assertEquals(record(octet(8), octet(7)), record(shorter, longer));
    }

    @Test
    void oneElementMayBeEveryDiscriminantOfAVariantRecord() throws Exception {
        HLAoctet choice = octet(1);
        HLAvariantRecord<HLAoctet> variant = factory.createHLAvariantRecord(choice);
        variant.setVariant(choice, octet(10));
        choice.setValue((byte) 2);
        variant.setVariant(choice, octet(20));
        assertBytes("02 14", variant.toByteArray());
        choice.setValue((byte) 1);
        assertBytes("01 0A", variant.toByteArray());
    }

    @Test
    void anUnknownDiscriminantIsRefusedRatherThanMisread() throws Exception {
        HLAvariantRecord<HLAoctet> variant = factory.createHLAvariantRecord(octet(0));
        variant.setVariant(octet(1), null);
        assertRefused(DecoderException.class,
                "HLAvariantRecord has no alternative for HLAoctet<2>; if it needs none, call setVariant with null",
                () -> record(variant, octet(0)).decode(bytes("02 07 09")));
        variant.decode(bytes("01"));
        assertNull(variant.getValue());
    }

    @Test
    void decodingReusesAnArraysItemsAndDropsTheRest() throws Exception {
        HLAvariableArray<DataElement> array = array(this::octet);
        array.resize(3);
        assertBytes("00000003 000102", array.toByteArray());
        DataElement first = array.get(0);
        array.decode(bytes("00000001 09"));
        assertSame(first, array.get(0));
        assertBytes("00000001 09", array.toByteArray());
        assertThrows(IndexOutOfBoundsException.class, () -> array.get(1));
    }

    @Test
    void anArrayWithNoFactoryKeepsItsBoundaryButCannotGrow() {
        HLAvariableArray<DataElement> array = array(null);
        array.addElement(factory.createHLAfloat64BE());
        assertEquals(8, array.getOctetBoundary());
        array.resize(0);
        assertBytes("01000000 00000000 00000000", record(octet(1), array).toByteArray());
        assertRefused(DecoderException.class,
                "HLAvariableArray has 1 items, but this element has 0 and its DataElementFactory is null",
                () -> array.decode(bytes("00000001 00000000 00000000 00000000")));
    }

    @Test
    void aTypeThatContainsItselfHasTheBoundaryOfItsLeaves() {
        assertEquals(4, tree(this::octet).getOctetBoundary());
        assertEquals(8, tree(i -> factory.createHLAfloat64BE()).getOctetBoundary());
    }

    @Test
    void aFactoryMayHandOutOneElementAgain() {
        HLAfixedRecord shared = record(array(i -> factory.createHLAfloat64BE()));
        assertEquals(8, array(i -> shared).getOctetBoundary());
        assertEquals(8, shared.getOctetBoundary());
    }

    @Test
    void deepNestingIsRefusedAndLeavesTheElementUsable() throws Exception {
        HLAfixedRecord tree = tree(this::octet);
        assertRefused(DecoderException.class, "HLAvariableArray is nested more than 64 deep",
                () -> tree.decode(bytes("00000001".repeat(100_000))));
        tree.decode(bytes("00000000 00000000 00000001 05"));
        assertBytes("00000000 00000000 00000001 05", tree.toByteArray());
    }

    @Test
    void aHugeCountMakesNoItems() {
        HLAvariableArray<DataElement> array = array(this::octet);
        assertRefused(DecoderException.class, "HLAvariableArray has the length 2147483647, but only 1 bytes follow",
                () -> array.decode(bytes("7FFFFFFF 00")));
        assertEquals(0, array.size());
    }

    @Test
    void errorsNameTheCause() {
        assertRefused(EncoderException.class, "HLAASCIIstring cannot hold U+20AC, at index 1; HLAunicodeString can",
                () -> factory.createHLAASCIIstring("5\u20AC").toByteArray());
        assertRefused(EncoderException.class, "part 1 of HLAfixedRecord is null", () -> record(octet(1), null));
        assertRefused(EncoderException.class, "the discriminant of HLAvariantRecord is null",
                () -> factory.createHLAvariantRecord(null).toByteArray());
        assertRefused(EncoderException.class,
                "HLAinteger64BE does not fit: 8 bytes are needed at offset 0, but there are 5",
                () -> factory.createHLAinteger64BE().encode(new ByteWrapper(5)));
        assertRefused(DecoderException.class, "the bytes for HLAoctet are null", () -> octet(0).decode((byte[]) null));
        assertRefused(DecoderException.class,
                "HLAfixedRecord is cut short: 4 bytes are needed at offset 4, but there are 1",
                () -> record(octet(0), factory.createHLAfloat32BE()).decode(bytes("01000000 02")));
    }

    @Test
    void elementsCompareAndPrintByTypeAndValue() {
        assertNotEquals(octet(1), octet(2));
        assertNotEquals(octet(1), factory.createHLAbyte((byte) 1));
        assertNotEquals(record(octet(1)), record(octet(1), octet(1)));
        assertNotEquals(factory.createHLAopaqueData(bytes("01")), factory.createHLAopaqueData(bytes("02")));
        assertEquals("HLAfixedRecord<[HLAASCIIstring<>, HLAopaqueData<[1, 2]>]>",
                record(factory.createHLAASCIIstring(null), factory.createHLAopaqueData(bytes("0102"))).toString());
    }
}
