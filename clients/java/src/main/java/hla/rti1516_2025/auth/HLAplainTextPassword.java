package hla.rti1516_2025.auth;

import hla.rti1516_2025.encoding.DecoderException;
import java.util.Objects;
import wshla.rti1516_2025.encoding.Encoders;

/** A password or a token. Its data is an HLAunicodeString. */
public class HLAplainTextPassword extends Credentials {
    public static final String HLA_PLAIN_TEXT_PASSWORD_TYPE = "HLAplainTextPassword";

    private static final long serialVersionUID = 1;

    public HLAplainTextPassword(String text) {
        this(new Encoders().createHLAunicodeString(Objects.requireNonNull(text, "the password is null")).toByteArray());
    }

    public HLAplainTextPassword(byte[] encoded) {
        super(HLA_PLAIN_TEXT_PASSWORD_TYPE, encoded);
    }

    /** The password as text. Throws IllegalStateException if the data is malformed. */
    public String decode() {
        try {
            return new Encoders().createHLAunicodeString().decode(getData()).getValue();
        } catch (DecoderException e) {
            throw new IllegalStateException("the password's data is not an HLAunicodeString", e);
        }
    }
}
