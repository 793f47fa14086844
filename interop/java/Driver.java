import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs Java federates for the tests: one command for each line of input, and one line of output for each answer. */
final class Driver {
    private final List<Federate> federates = new ArrayList<>();

    public static void main(String[] arguments) throws Exception {
        PrintStream answers = System.out;
        System.setOut(System.err);
        Driver driver = new Driver();
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = commands.readLine(); line != null; line = commands.readLine()) {
            answers.println(Notation.write(driver.answer(Notation.read(line))));
        }
        System.exit(0);
    }

    /** Returns null and the result, or an exception's name and its message. */
    private List<?> answer(List<?> command) {
        try {
            return Arrays.asList(null, run((String) command.get(0), command.subList(1, command.size())));
        } catch (Exception thrown) {
            Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            return Arrays.asList(cause.getClass().getSimpleName(), cause.getMessage());
        }
    }

    private Object run(String verb, List<?> given) throws Exception {
        return switch (verb) {
            case "open" -> {
                federates.add(new Federate((String) given.get(0)));
                yield federates.size() - 1;
            }
            case "call" -> federate(given).call((String) given.get(1), (String) given.get(2), (List<?>) given.get(3));
            case "connect" -> federate(given).connect((String) given.get(1));
            case "evoke" -> federate(given).evoke((Double) given.get(1));
            case "encodeSpatial" -> new Spatial().encode(given);
            case "decodeSpatial" -> new Spatial().decode((byte[]) given.get(0));
            default -> throw new IllegalArgumentException("there is no command " + verb);
        };
    }

    private Federate federate(List<?> given) {
        return federates.get(((Number) given.get(0)).intValue());
    }
}
