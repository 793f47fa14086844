package wshla.values;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static wshla.values.VectorType.call;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks both editions' encoders against the vectors that the typed JSON codec and the C++ encoders also pass. */
class VectorsTest {
    static Stream<String> vectors() throws IOException {
        Path file = Path.of(System.getProperty("wshla.encodings"), "vectors.txt");
        return Files.readAllLines(file).stream().filter(line -> line.startsWith("HLA"));
    }

    static Stream<String> vectorsOf2010() throws IOException {
        return vectors().filter(line -> !line.contains("HLAunsigned") && !line.contains("HLAextendable"));
    }

    @ParameterizedTest
    @MethodSource("vectorsOf2010")
    void edition2010Agrees(String line) throws Exception {
        check(new wshla.rti1516e.encoding.Encoders(), hla.rti1516e.encoding.DecoderException.class, line);
    }

    @ParameterizedTest
    @MethodSource("vectors")
    void edition2025Agrees(String line) throws Exception {
        check(new wshla.rti1516_2025.encoding.Encoders(), hla.rti1516_2025.encoding.DecoderException.class, line);
    }

    private static void check(Object factory, Class<? extends Exception> refusal, String line) throws Exception {
        String[] columns = line.split("\\|", -1);
        VectorType type = new VectorType(factory, VectorType.words(columns[0]));
        String value = columns[1].trim();
        byte[] bytes = Hex.bytes(columns[2]);
        Object decoded = type.make();
        if (value.equals("refused")) {
            String message = assertThrows(refusal, () -> call(decoded, "decode", bytes)).getMessage();
            assertTrue(message.startsWith("HLA"), message);
            return;
        }
        Object expected = type.make(value);
        call(decoded, "decode", bytes);
        assertEquals(expected, decoded);
        assertEquals(expected.hashCode(), decoded.hashCode());
        if (!value.startsWith("[")) {
            Object actual = call(decoded, "getValue");
            assertArrayEquals(new Object[] {VectorType.simpleValue(value, actual)}, new Object[] {actual});
        }
        if (columns.length == 3) {
            Hex.assertBytes(columns[2], (byte[]) call(expected, "toByteArray"));
            Hex.assertBytes(columns[2], (byte[]) call(decoded, "toByteArray"));
            assertEquals(bytes.length, call(expected, "getEncodedLength"));
            for (int length = 0; length < bytes.length; length++) {
                byte[] cut = Arrays.copyOf(bytes, length);
                assertThrows(refusal, () -> call(type.make(), "decode", cut), "cut to " + length + " bytes");
            }
        }
    }
}
