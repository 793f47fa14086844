// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.*;

/** A count of UTF-16 code units, and the units, big-endian. Null is the empty string. */
final class UnicodeStringElement extends Element<HLAunicodeString> implements HLAunicodeString {
    private static final char BYTE_ORDER_MARK = 0xFEFF;

    private String text = "";

    UnicodeStringElement() {
    }

    UnicodeStringElement(String value) {
        setValue(value);
    }

    @Override
    public String getValue() {
        return text;
    }

    @Override
    public void setValue(String value) {
        text = value == null ? "" : value;
    }

    @Override
    public int getOctetBoundary() {
        return COUNT;
    }

    @Override
    public int getEncodedLength() {
        return COUNT + text.length() * Character.BYTES;
    }

    @Override
    void write(ByteWrapper target) {
        target.putInt(text.length());
        int start = take(target, text.length() * Character.BYTES);
        byte[] bytes = target.array();
        for (int i = 0; i < text.length(); i++) {
            char unit = text.charAt(i);
            bytes[start + 2 * i] = (byte) (unit >>> Byte.SIZE);
            bytes[start + 2 * i + 1] = (byte) unit;
        }
    }

    @Override
    void read(ByteWrapper source) throws DecoderException {
        char[] units = new char[readCount(source, Character.BYTES)];
        int start = take(source, units.length * Character.BYTES);
        byte[] bytes = source.array();
        for (int i = 0; i < units.length; i++) {
            units[i] = (char) (bytes[start + 2 * i] << Byte.SIZE | bytes[start + 2 * i + 1] & 0xFF);
        }
        // Portico's encoder puts a mark first.
        int marks = 0;
        while (marks < units.length && units[marks] == BYTE_ORDER_MARK) {
            marks++;
        }
        text = new String(units, marks, units.length - marks);
    }

    @Override
    Object content() {
        return text;
    }
}
