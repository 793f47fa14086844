package wshla.values;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import hla.rti1516_2025.auth.HLAplainTextPassword;
import org.junit.jupiter.api.Test;

class CredentialsTest {
    @Test
    void aPasswordsDataIsAUnicodeString() {
        HLAplainTextPassword password = new HLAplainTextPassword("a\u20AC");
        assertEquals("HLAplainTextPassword", password.getType());
        Hex.assertBytes("00000002 0061 20AC", password.getData());
        assertEquals("a\u20AC", new HLAplainTextPassword(password.getData()).decode());
        assertThrows(IllegalStateException.class, new HLAplainTextPassword(Hex.bytes("00000002 0061"))::decode);
    }
}
