import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs Java federates for the tests: one command for each line of input, and one line of output for each answer. */
final class Driver {
    private final Map<Object, Federate> federates = new HashMap<>();

    public static void main(String[] arguments) throws Exception {
        PrintStream answers = System.out;
        System.setOut(System.err);
        Driver driver = new Driver();
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = commands.readLine(); line != null; line = commands.readLine()) {
            answers.println(Notation.write(driver.answer(Notation.read(line))));
        }
        // Pitch's clients have threads that would keep the program alive.
        System.exit(0);
    }

    /**
     * A command is a verb, the number of a federate, and the verb's arguments. Returns null and the result, or an
     * exception's name and its message.
     */
    private List<?> answer(List<?> command) {
        try {
            List<?> arguments = command.subList(2, command.size());
            return Arrays.asList(null, run((String) command.get(0), command.get(1), arguments));
        } catch (Exception thrown) {
            Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            return Arrays.asList(cause.getClass().getSimpleName(), cause.getMessage());
        }
    }

    private Object run(String verb, Object number, List<?> given) throws Exception {
        Federate federate = federates.get(number);
        return switch (verb) {
            case "open" -> federates.put(number, new Federate((Long) given.get(0))) != null;
            case "close" -> federates.remove(number) != null;
            case "connect" -> federate.connect(given);
            case "call" -> federate.call((String) given.get(0), (List<?>) given.get(1), (String) given.get(2));
            case "fetch" -> federate.fetch((Double) given.get(0));
            case "decodeFederateHandle" -> federate.decodeFederateHandle((byte[]) given.get(0), given.get(1));
            case "encodeSpatial" -> new Spatial(federate.encoders()).encode(given);
            case "decodeSpatial" -> new Spatial(federate.encoders()).decode((byte[]) given.get(0));
            default -> throw new IllegalArgumentException("there is no command " + verb);
        };
    }
}
