package wshla;

import hla.rti1516e.CallbackModel;
import hla.rti1516e.exceptions.RTIexception;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** The base of tests that need an RTI. A class of tests shares a server, and each test has its own federation. */
abstract class Federation {
    static Server server;
    /** Federates give up at once when the server stops. */
    static String settings;

    final String federation = "test-" + UUID.randomUUID();

    @BeforeAll
    static void start(@TempDir Path data) throws IOException {
        server = new Server(data);
        settings = server.url + "\nwshla.resumeWindow=0";
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    <M extends Member> M join(M member, CallbackModel model) throws RTIexception {
        member.connect(settings, model);
        member.join(federation);
        return member;
    }

    <M extends Member> M join(M member) throws RTIexception {
        return join(member, CallbackModel.HLA_EVOKED);
    }
}
