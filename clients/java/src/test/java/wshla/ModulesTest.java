package wshla;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import hla.rti1516_2025.RtiConfiguration;
import hla.rti1516e.CallbackModel;
import hla.rti1516e.RTIambassador;
import hla.rti1516e.exceptions.CouldNotOpenFDD;
import hla.rti1516e.exceptions.CouldNotOpenMIM;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModulesTest extends Federation {
    @TempDir
    Path folder;
    private RTIambassador rti;

    @BeforeEach
    void connect() throws Exception {
        Member member = new Member();
        member.connect(settings, CallbackModel.HLA_EVOKED);
        rti = member.rti;
    }

    private void assertHasThings() throws Exception {
        rti.joinFederationExecution("member", federation);
        assertEquals("HLAobjectRoot.Thing", rti.getObjectClassName(rti.getObjectClassHandle("Thing")));
    }

    private String inJar(String name) throws Exception {
        Path jar = folder.resolve("my federate.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry("things.xml"));
            Files.copy(Path.of(Member.FOM.toURI()), zip);
        }
        return "jar:" + jar.toUri() + "!/" + name;
    }

    /** A URL with a password and a query, whose content is the stream. */
    private static URL urlOf(InputStream content) throws IOException {
        return new URL(null, "test://ann:secret@host/things.xml?key=secret", new URLStreamHandler() {
            @Override
            protected URLConnection openConnection(URL url) {
                return new URLConnection(url) {
                    @Override
                    public void connect() {
                    }

                    @Override
                    public InputStream getInputStream() {
                        return content;
                    }
                };
            }
        });
    }

    @Test
    void aRelativeFileUrlWorks() throws Exception {
        Path relative = Path.of("").toAbsolutePath().relativize(Path.of(Member.FOM.toURI()));
        rti.createFederationExecution(federation, new URL("file:" + relative));
        assertHasThings();
    }

    @Test
    void aResourceInAJarWorks() throws Exception {
        rti.createFederationExecution(federation, new URL(inJar("things.xml")));
        assertHasThings();
    }

    @Test
    void aResourceInAJarWorksAsADesignatorOfHla4() throws Exception {
        hla.rti1516_2025.RTIambassador creator = hla.rti1516_2025.RtiFactoryFactory.getRtiFactory().getRtiAmbassador();
        creator.connect(new hla.rti1516_2025.NullFederateAmbassador(), hla.rti1516_2025.CallbackModel.HLA_EVOKED,
                RtiConfiguration.createConfiguration().withAdditionalSettings(settings));
        creator.createFederationExecution(federation, inJar("things.xml"));
        assertHasThings();
    }

    @Test
    void aMissingResourceIsNamed() throws Exception {
        URL missing = new URL(inJar("missing.xml"));
        String message = assertThrows(CouldNotOpenFDD.class, () -> rti.createFederationExecution(federation, missing))
                .getMessage();
        assertTrue(message.startsWith(missing + " cannot be read"), message);
        assertThrows(CouldNotOpenMIM.class,
                () -> rti.createFederationExecution(federation, new URL[] {Member.FOM}, missing));
    }

    @Test
    void anEndlessModuleIsRefusedWithoutShowingItsUrlsSecrets() throws Exception {
        URL endless = urlOf(new InputStream() {
            @Override
            public int read() {
                return ' ';
            }
        });
        String message = assertThrows(CouldNotOpenFDD.class, () -> rti.createFederationExecution(federation, endless))
                .getMessage();
        assertEquals("test://host/things.xml exceeds 64 MiB", message);
    }
}
