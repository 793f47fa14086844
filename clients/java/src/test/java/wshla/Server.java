package wshla;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** A wshla server on a free port of the loopback interface. */
final class Server implements AutoCloseable {
    final String url;
    private final Process process;

    Server(Path data) throws IOException {
        process = new ProcessBuilder(System.getProperty("wshla.server"), "serve", "--listen", "127.0.0.1:0",
                "--data-dir", data.toString()).redirectError(ProcessBuilder.Redirect.DISCARD).start();
        String ready = new BufferedReader(new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8))
                .readLine();
        url = ready.substring(ready.lastIndexOf(' ') + 1);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
