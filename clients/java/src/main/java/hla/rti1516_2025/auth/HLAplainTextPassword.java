package hla.rti1516_2025.auth;

import java.nio.ByteBuffer;
import java.util.Objects;

/** A password or a token. Its data is an HLAunicodeString. */
public class HLAplainTextPassword extends Credentials {
    public static final String HLA_PLAIN_TEXT_PASSWORD_TYPE = "HLAplainTextPassword";

    private static final long serialVersionUID = 1;

    public HLAplainTextPassword(String text) {
        this(encoded(Objects.requireNonNull(text, "the password is null")));
    }

    public HLAplainTextPassword(byte[] encoded) {
        super(HLA_PLAIN_TEXT_PASSWORD_TYPE, encoded);
    }

    private static byte[] encoded(String text) {
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + text.length() * Character.BYTES);
        bytes.putInt(text.length()).asCharBuffer().put(text);
        return bytes.array();
    }

    /** The password as text. Throws IllegalStateException if the data is malformed. */
    public String decode() {
        ByteBuffer bytes = ByteBuffer.wrap(getData());
        int length = bytes.remaining() < Integer.BYTES ? -1 : bytes.getInt();
        if (length < 0 || length > bytes.remaining() / Character.BYTES) {
            throw new IllegalStateException("the password's data is not an HLAunicodeString");
        }
        return bytes.asCharBuffer().limit(length).toString();
    }
}
