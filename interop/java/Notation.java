import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Values as text. Input is words, each with a first letter for its type. Output is Python literals. */
final class Notation {
    private Notation() {
    }

    static List<?> read(String line) {
        return (List<?>) read(List.of(line.split(" ")).iterator());
    }

    private static Object read(Iterator<String> words) {
        String word = words.next();
        String rest = word.substring(1);
        return switch (word.charAt(0)) {
            case 's' -> new String(HexFormat.of().parseHex(rest), Charset.forName("UTF-32BE"));
            case 'b' -> HexFormat.of().parseHex(rest);
            case 'i' -> Long.valueOf(rest);
            case 'f' -> Double.valueOf(rest);
            case '?' -> Boolean.valueOf(rest);
            case '[' -> {
                List<Object> items = new ArrayList<>();
                while (items.size() < Integer.parseInt(rest)) {
                    items.add(read(words));
                }
                yield items;
            }
            default -> throw new IllegalArgumentException("cannot read " + word);
        };
    }

    static String write(Object value) {
        if (value == null) {
            return "None";
        } else if (value instanceof Boolean flag) {
            return flag ? "True" : "False";
        } else if (value instanceof String text) {
            return "'" + join(text.codePoints().boxed().toList(), point -> String.format("\\U%08x", point)) + "'";
        } else if (value instanceof byte[] bytes) {
            return "b'" + HexFormat.of().withPrefix("\\x").formatHex(bytes) + "'";
        } else if (value instanceof Map<?, ?> map) {
            return "{" + join(map.entrySet(), pair -> write(pair.getKey()) + ":" + write(pair.getValue()) + ",") + "}";
        } else if (value instanceof Set<?> set) {
            return set.isEmpty() ? "set()" : "{" + join(set, item -> write(item) + ",") + "}";
        } else if (value instanceof List<?> list) {
            return "(" + join(list, item -> write(item) + ",") + ")";
        }
        return ((Number) value).toString();
    }

    private static <T> String join(Collection<T> items, Function<T, String> write) {
        return items.stream().map(write).collect(Collectors.joining());
    }
}
