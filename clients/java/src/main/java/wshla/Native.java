package wshla;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The methods of the Rust library in the jar. clients/java/native describes them, and what crosses. */
final class Native {
    /** Why the library could not be loaded, or null. */
    private static final Throwable FAILURE = load();

    private Native() {
    }

    /** Call this before any native method, since it gives a clearer error than those do. */
    static void checkLoaded() throws Refusal {
        if (FAILURE != null) {
            throw new Refusal("RTIinternalError", "wshla's native library cannot be loaded: " + FAILURE.getMessage(),
                    FAILURE);
        }
    }

    private static Throwable load() {
        String name = System.mapLibraryName("wshla_java");
        String processor = System.getProperty("os.arch");
        try (InputStream library = Native.class.getResourceAsStream("native/" + processor + "/" + name)) {
            if (library == null) {
                return new IOException("this jar has none for " + System.getProperty("os.name") + " on " + processor
                        + "; build the jar on such a machine");
            }
            // Only this user can enter the directory, so nobody else can replace the file before it is loaded.
            Path directory = Files.createTempDirectory("wshla");
            Path file = directory.resolve(name).toAbsolutePath();
            try {
                Files.copy(library, file);
                System.load(file.toString());
            } finally {
                // Windows and NFS may keep a loaded file, which is no reason to fail.
                file.toFile().delete();
                directory.toFile().delete();
            }
            return null;
        } catch (IOException | UnsatisfiedLinkError e) {
            return new IOException(e + " (it is unpacked under java.io.tmpdir, which must be writable and not mounted"
                    + " noexec)", e);
        }
    }

    static native long create(int edition);

    static native void destroy(long rti);

    static native boolean isConnected(long rti);

    static native boolean hasCallback(long rti);

    static native void noteCaller(long rti);

    static native void waitForCaller(long rti);

    static native long call(long rti, long[] words, byte[] bytes);

    static native long setSwitch(long rti, long[] words, byte[] bytes);

    static native long dimensionsOfAttribute(long rti, long[] words, byte[] bytes);

    static native long hasIntegerTime(long rti, long[] words, byte[] bytes);

    static native long takeBatch(long rti, long[] words, byte[] bytes, long nanoseconds);

    static native long enableCallbacks(long rti, long[] words, byte[] bytes, boolean enabled);

    static native long endRemoval(long rti, long[] words, byte[] bytes);

    static native long close(long rti, long[] words, byte[] bytes);

    static native void copyResponse(long[] words, byte[] bytes);

    static native byte[] encodeHandle(long number);

    static native long decodeHandle(byte[] source, int offset);

    static native long transportation(boolean isReliable);

    static native byte[] handleText(long number);
}
