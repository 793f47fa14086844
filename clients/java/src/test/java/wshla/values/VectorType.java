package wshla.values;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A type of vectors.txt. It makes elements by reflection, because the two editions share no interface. */
final class VectorType {
    /** The discriminants of vectors.txt that select no alternative. */
    private static final List<String> WITHOUT_ALTERNATIVE = List.of("2", "3");

    private final Object factory;
    private final String api;
    private final String name;
    private final int count;
    /** A record's fields, an array's item, or a variant record's discriminant. */
    private final List<VectorType> parts = new ArrayList<>();
    private final Map<String, VectorType> alternatives = new LinkedHashMap<>();

    VectorType(Object factory, Deque<String> words) {
        this.factory = factory;
        api = factory.getClass().getInterfaces()[0].getPackageName();
        name = words.pop();
        count = name.equals("HLAfixedArray") ? Integer.parseInt(words.pop()) : 0;
        if (name.endsWith("Array") || isVariant()) {
            parts.add(new VectorType(factory, words));
        }
        if (name.endsWith("Record")) {
            for (words.pop(); !words.peek().equals(")");) {
                if (isVariant()) {
                    alternatives.put(words.pop(), new VectorType(factory, words));
                } else {
                    parts.add(new VectorType(factory, words));
                }
            }
            words.pop();
        }
    }

    static Deque<String> words(String text) {
        return new ArrayDeque<>(List.of(text.trim().split(" +")));
    }

    /** Calls the method of one of the standard's interfaces that takes these arguments. */
    static Object call(Object target, String name, Object... arguments) throws Exception {
        for (Method method : target.getClass().getInterfaces()[0].getMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
                try {
                    return method.invoke(target, arguments);
                } catch (IllegalArgumentException otherOverload) {
                    continue;
                } catch (InvocationTargetException e) {
                    throw (Exception) e.getCause();
                }
            }
        }
        throw new NoSuchMethodException(name + Arrays.toString(arguments));
    }

    private boolean isVariant() {
        return name.toLowerCase().endsWith("variantrecord");
    }

    /** An element with the default value. */
    Object make() throws Exception {
        String create = "create" + name;
        if (name.endsWith("Array")) {
            Object items = Proxy.newProxyInstance(getClass().getClassLoader(),
                    new Class<?>[] {Class.forName(api + ".DataElementFactory")}, (p, m, a) -> parts.get(0).make());
            Object none = Array.newInstance(Class.forName(api + ".DataElement"), 0);
            return call(factory, create, items, name.equals("HLAfixedArray") ? count : none);
        }
        if (isVariant()) {
            Object variant = call(factory, create, parts.get(0).make());
            for (String number : WITHOUT_ALTERNATIVE) {
                call(variant, "setVariant", parts.get(0).make(number), null);
            }
            for (Map.Entry<String, VectorType> each : alternatives.entrySet()) {
                call(variant, "setVariant", parts.get(0).make(each.getKey()), each.getValue().make());
            }
            return variant;
        }
        Object element = call(factory, create);
        for (VectorType field : parts) {
            call(element, "add", field.make());
        }
        return element;
    }

    Object make(String value) throws Exception {
        Object element = make();
        set(element, words(value));
        return element;
    }

    private void set(Object element, Deque<String> words) throws Exception {
        String word = words.pop();
        if (parts.isEmpty()) {
            call(element, "setValue", simpleValue(word, call(element, "getValue")));
            return;
        }
        for (int i = 0; !words.peek().equals("]"); i++) {
            if (isVariant()) {
                String number = words.pop();
                call(element, "setDiscriminant", parts.get(0).make(number));
                if (alternatives.containsKey(number)) {
                    alternatives.get(number).set(call(element, "getValue"), words);
                }
                continue;
            }
            if (name.equals("HLAvariableArray")) {
                call(element, "resize", i + 1);
            }
            parts.get(name.endsWith("Array") ? 0 : i).set(call(element, "get", i), words);
        }
        words.pop();
    }

    /** The value that a word stands for, of the same class as the example. */
    static Object simpleValue(String word, Object example) {
        boolean isText = word.startsWith("\"");
        switch (example.getClass().getSimpleName()) {
            case "String":
                return word.substring(1, word.length() - 1);
            case "byte[]":
                return Hex.bytes(word.substring(1));
            case "Boolean":
                return Boolean.valueOf(word);
            case "Float":
                return Float.valueOf(word);
            case "Double":
                return Double.valueOf(word);
            case "Byte":
                return (byte) (isText ? word.charAt(1) : Integer.parseInt(word));
            case "Short":
                return (short) (isText ? word.charAt(1) : Integer.parseInt(word));
            case "Integer":
                return new BigInteger(word).intValue();
            default:
                return new BigInteger(word).longValue();
        }
    }
}
