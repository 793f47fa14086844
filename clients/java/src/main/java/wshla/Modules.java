package wshla;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;

/** Reads FOM modules at URLs that only Java can open, such as a resource in a jar. */
final class Modules {
    private static final int MAX_BYTES = 64 << 20;
    private static final int TIMEOUT_MILLISECONDS = 30_000;

    private Modules() {
    }

    /** The URL without its password and its query, which may be secret. Other federates can read a module's name. */
    static String nameOf(String url) {
        return url.replaceAll("//[^/]*@", "//").replaceAll("\\?[^!]*", "");
    }

    /** Takes a URL or its text. A failure is the standard's exception of the given name. */
    static byte[] read(Object url, String exception) throws Refusal {
        String name = nameOf(url.toString());
        try {
            URLConnection source = (url instanceof URL ? (URL) url : URI.create((String) url).toURL()).openConnection();
            source.setConnectTimeout(TIMEOUT_MILLISECONDS);
            source.setReadTimeout(TIMEOUT_MILLISECONDS);
            try (InputStream stream = source.getInputStream()) {
                byte[] content = stream.readNBytes(MAX_BYTES + 1);
                if (content.length > MAX_BYTES) {
                    throw new Refusal(exception, name + " exceeds 64 MiB");
                }
                return content;
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new Refusal(exception, name + " cannot be read: " + nameOf(e.toString()));
        }
    }
}
