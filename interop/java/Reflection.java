import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;

/** Calls methods by name, so that one program serves both editions of the API. */
final class Reflection {
    private Reflection() {
    }

    /** Calls the overload that accepts the arguments. The target of a static method is its class. */
    static Object invoke(Object target, String name, Object... arguments) throws Exception {
        Stream<Method> overloads = withSupertypes(target instanceof Class<?> type ? type : target.getClass())
            .filter(type -> Modifier.isPublic(type.getModifiers()))
            .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
            .filter(method -> method.getName().equals(name) && Modifier.isPublic(method.getModifiers()));
        for (Method method : overloads.toList()) {
            try {
                return method.invoke(target, arguments);
            } catch (IllegalArgumentException otherParameters) {
                continue;
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause() instanceof Exception cause ? cause : thrown;
            }
        }
        throw new NoSuchMethodException(name + Arrays.toString(arguments));
    }

    private static Stream<Class<?>> withSupertypes(Class<?> type) {
        Stream<Class<?>> parents = Stream.concat(Stream.of(type.getSuperclass()), Arrays.stream(type.getInterfaces()));
        return Stream.concat(Stream.of(type), parents.filter(Objects::nonNull).flatMap(Reflection::withSupertypes));
    }
}
