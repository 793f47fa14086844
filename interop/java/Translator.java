import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/**
 * Converts between plain values and those of the Java API. Names stand for handles, which the RTI looks up. It serves
 * one call or one callback, from its first argument to its last.
 */
final class Translator {
    private static final List<String> NAMED = List.of("ObjectClass", "InteractionClass", "ObjectInstance",
        "Attribute", "Parameter", "Dimension", "TransportationType", "Federate");
    /** The handles that have no name. An index in this list stands for one, in every federate. */
    private static final CopyOnWriteArrayList<Object> NAMELESS = new CopyOnWriteArrayList<>();

    private final String api;
    private final Object rti;
    /** What the federate has looked up. The RTI forgets an object before the federate hears of its removal. */
    private final Map<List<?>, Object> lookups;
    /** The object class or object that came last, to which attributes belong. */
    private Object scope;
    /** The interaction class that came last, to which parameters belong. */
    private Object interactionClass;

    Translator(String api, Object rti, Map<List<?>, Object> lookups) {
        this.api = api;
        this.rti = rti;
        this.lookups = lookups;
    }

    Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName(api + "." + name);
    }

    Object toApi(Object plain, Class<?> type) throws Exception {
        String name = type.getSimpleName();
        if (type.isEnum()) {
            return Arrays.stream(type.getEnumConstants()).filter(one -> spelt(one).equals(plain)).findAny().get();
        } else if (type == URL.class) {
            return Path.of((String) plain).toUri().toURL();
        } else if (plain instanceof List<?> items) {
            return compound(items, type);
        } else if (name.startsWith("LogicalTime")) {
            String maker = name.equals("LogicalTime") ? "makeTime" : "makeInterval";
            return Reflection.invoke(Reflection.invoke(rti, "getTimeFactory"), maker, plain);
        } else if (name.endsWith("Handle")) {
            String kind = name.replace("Handle", "");
            return NAMED.contains(kind) ? translate(kind, "Handle", plain) : NAMELESS.get(((Long) plain).intValue());
        }
        return plain;
    }

    private Object compound(List<?> items, Class<?> type) throws Exception {
        String name = type.getSimpleName();
        if (type == Set.class) {
            return new HashSet<>(items);
        } else if (type.isArray()) {
            return each(items, type.getComponentType()).toArray((Object[]) Array.newInstance(type.componentType(), 0));
        } else if (Map.class.isAssignableFrom(type)) {
            Object map = create(name, items.size());
            for (Object item : items) {
                List<?> pair = (List<?>) item;
                Reflection.invoke(map, "put", toApi(pair.get(0), type(name.replace("ValueMap", ""))), pair.get(1));
            }
            return map;
        } else if (Collection.class.isAssignableFrom(type)) {
            boolean isSet = Set.class.isAssignableFrom(type);
            Object collection = isSet ? create(name) : create(name, items.size());
            Class<?> item = type(isSet ? name.replace("Set", "") : "AttributeRegionAssociation");
            Reflection.invoke(collection, "addAll", each(items, item));
            return collection;
        }
        Class<?>[] fields = type.getConstructors()[0].getParameterTypes();
        return type.getConstructors()[0].newInstance(toApi(items.get(0), fields[0]), toApi(items.get(1), fields[1]));
    }

    private List<Object> each(List<?> items, Class<?> type) throws Exception {
        List<Object> converted = new ArrayList<>();
        for (Object item : items) {
            converted.add(toApi(item, type));
        }
        return converted;
    }

    private Object create(String type, Object... capacity) throws Exception {
        return Reflection.invoke(Reflection.invoke(rti, "get" + type + "Factory"), "create", capacity);
    }

    /** The 2010 API packs the producer and the regions into one argument. */
    List<?> fromArgument(Object argument, Class<?> type) throws Exception {
        if (!type.getSimpleName().startsWith("Supplemental")) {
            return Collections.singletonList(fromApi(argument));
        }
        List<Object> parts = new ArrayList<>();
        for (String part : List.of("ProducingFederate", "SentRegions")) {
            boolean exists = part.equals("ProducingFederate") || !type.getSimpleName().contains("Remove");
            if (exists && (Boolean) Reflection.invoke(argument, "has" + part)) {
                parts.add(fromApi(Reflection.invoke(argument, "get" + part)));
            }
        }
        return parts;
    }

    Object fromApi(Object value) throws Exception {
        if (value == null || value instanceof byte[] || value.getClass().getPackageName().equals("java.lang")
            && !value.getClass().isArray()) {
            return value;
        } else if (value instanceof Enum<?>) {
            return spelt(value);
        } else if (value instanceof Object[] array) {
            return fromApi(Arrays.asList(array));
        } else if (value instanceof Collection<?> items) {
            Set<Object> set = new HashSet<>();
            for (Object item : items) {
                set.add(fromApi(item));
            }
            return set;
        } else if (value instanceof Map<?, ?> values) {
            Map<Object, Object> map = new HashMap<>();
            for (Map.Entry<?, ?> pair : values.entrySet()) {
                map.put(fromApi(pair.getKey()), pair.getValue());
            }
            return map;
        } else if (isTimeOrInterval(value)) {
            return Reflection.invoke(value, "getValue");
        }
        return value.getClass().getPackageName().equals(api) ? fromRecord(value) : fromHandle(value);
    }

    private boolean isTimeOrInterval(Object value) throws ClassNotFoundException {
        String time = api.endsWith("2025") ? "time.LogicalTime" : "LogicalTime";
        return type(time).isInstance(value) || type(time + "Interval").isInstance(value);
    }

    private Object fromRecord(Object record) throws Exception {
        List<Object> fields = new ArrayList<>();
        for (Field field : record.getClass().getFields()) {
            fields.add(fromApi(field.get(record)));
        }
        boolean isFlagged = record.getClass().getSimpleName().endsWith("Return");
        return !isFlagged ? fields : (Boolean) fields.get(0) ? fields.get(1) : null;
    }

    private Object fromHandle(Object handle) throws Exception {
        for (String kind : NAMED) {
            if (type(kind + "Handle").isInstance(handle)) {
                return translate(kind, "Name", handle);
            }
        }
        NAMELESS.addIfAbsent(handle);
        return NAMELESS.indexOf(handle);
    }

    /** Gives the "Name" for a handle, or the "Handle" for a name. */
    private Object translate(String kind, String wanted, Object given) throws Exception {
        String service = "get" + kind + wanted;
        if (kind.equals("Parameter")) {
            return lookUp(service, interactionClass, given);
        } else if (kind.equals("Attribute")) {
            boolean isObject = type("ObjectInstanceHandle").isInstance(scope);
            return lookUp(service, isObject ? lookUp("getKnownObjectClassHandle", scope) : scope, given);
        }
        Object found = lookUp(service, given);
        Object handle = wanted.equals("Handle") ? found : given;
        if (kind.equals("InteractionClass")) {
            interactionClass = handle;
        } else if (kind.startsWith("Object")) {
            scope = handle;
        }
        return found;
    }

    private Object lookUp(String service, Object... arguments) throws Exception {
        List<?> key = List.of(service, List.of(arguments));
        if (!lookups.containsKey(key)) {
            lookups.put(key, Reflection.invoke(rti, service, arguments));
        }
        return lookups.get(key);
    }

    /** As the WSDL spells it: DELETE_OBJECTS is DeleteObjects. */
    private static String spelt(Object constant) {
        String words = ((Enum<?>) constant).name().replace("TIMESTAMP", "TIME_STAMP").toLowerCase(Locale.ROOT);
        return Pattern.compile("(?:^|_)(.)").matcher(words).replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT));
    }
}
