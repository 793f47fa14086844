// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.nio.charset.StandardCharsets;

/** A count, and a Latin-1 byte for each character. Null is the empty string. */
final class ASCIIstringElement extends Element<HLAASCIIstring> implements HLAASCIIstring {
    private String text = "";

    ASCIIstringElement() {
    }

    ASCIIstringElement(String value) {
        setValue(value);
    }

    @Override
    public String getValue() {
        return text;
    }

    @Override
    public HLAASCIIstring setValue(String value) {
        text = value == null ? "" : value;
        return this;
    }

    @Override
    public int getOctetBoundary() {
        return COUNT;
    }

    @Override
    public int getEncodedLength() {
        return COUNT + text.length();
    }

    @Override
    void write(ByteWrapper target) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0xFF) {
                throw new EncoderException("HLAASCIIstring cannot hold " + String.format("U+%04X", text.codePointAt(i))
                        + ", at index " + i + "; HLAunicodeString can");
            }
        }
        writeCounted(target, text.getBytes(StandardCharsets.ISO_8859_1));
    }

    @Override
    void read(ByteWrapper source) throws DecoderException {
        int length = readCount(source, 1);
        text = new String(source.array(), take(source, length), length, StandardCharsets.ISO_8859_1);
    }

    @Override
    Object content() {
        return text;
    }
}
