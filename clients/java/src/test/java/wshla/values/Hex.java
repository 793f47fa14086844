package wshla.values;

import static org.junit.jupiter.api.Assertions.assertEquals;

/** Bytes as hexadecimal text, with spaces anywhere. */
final class Hex {
    private Hex() {
    }

    static byte[] bytes(String text) {
        String digits = text.replace(" ", "");
        byte[] bytes = new byte[digits.length() / 2];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) Integer.parseInt(digits, 2 * i, 2 * i + 2, 16);
        }
        return bytes;
    }

    static void assertBytes(String expected, byte[] actual) {
        StringBuilder digits = new StringBuilder();
        for (byte each : actual) {
            digits.append(String.format("%02X", each));
        }
        assertEquals(expected.replace(" ", ""), digits.toString());
    }
}
