import java.io.IOException;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;

/**
 * Posts a SOAP connect in Latin-1 as JAX-WS does, through HttpURLConnection, which sends a password only when it is
 * challenged. The arguments are the URL and the password. It prints the status.
 */
final class SoapConnect {
    private static final String ENVELOPE = """
        <Envelope xmlns="http://schemas.xmlsoap.org/soap/envelope/"><Body>
          <connect xmlns="http://standards.ieee.org/IEEE1516-2010/WSDL/v1">
            <localSettingsDesignator>site=M\u00fcnchen</localSettingsDesignator>
          </connect>
        </Body></Envelope>""";

    private SoapConnect() {
    }

    public static void main(String[] arguments) throws IOException {
        var connection = (HttpURLConnection) URI.create(arguments[0]).toURL().openConnection(Proxy.NO_PROXY);
        connection.setAuthenticator(new Authenticator() {
            @Override
            protected PasswordAuthentication getPasswordAuthentication() {
                return new PasswordAuthentication("anyone", arguments[1].toCharArray());
            }
        });
        connection.setRequestProperty("Content-Type", "text/xml; charset=ISO-8859-1");
        connection.setDoOutput(true);
        connection.getOutputStream().write(ENVELOPE.getBytes(StandardCharsets.ISO_8859_1));
        System.out.println(connection.getResponseCode());
    }
}
