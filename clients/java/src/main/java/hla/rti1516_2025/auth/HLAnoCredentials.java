package hla.rti1516_2025.auth;

/** The credentials of a federate that has none. */
public class HLAnoCredentials extends Credentials {
    public static final String HLA_NO_CREDENTIALS_TYPE = "HLAnoCredentials";

    private static final long serialVersionUID = 1;

    public HLAnoCredentials() {
        super(HLA_NO_CREDENTIALS_TYPE, new byte[0]);
    }
}
