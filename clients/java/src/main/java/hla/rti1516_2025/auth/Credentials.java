package hla.rti1516_2025.auth;

import java.io.Serializable;

/** What a federate presents when it connects: the name of a kind of credentials, and bytes in that kind's format. */
public class Credentials implements Serializable {
    private static final long serialVersionUID = 1;

    private final String type;
    private final byte[] data;

    public Credentials(String type, byte[] data) {
        this.type = type;
        this.data = data;
    }

    public String getType() {
        return type;
    }

    public byte[] getData() {
        return data;
    }
}
