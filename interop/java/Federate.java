import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A federate on the standard Java API of either edition. */
final class Federate {
    private static final String EVOLVED = "hla.rti1516e";

    private final String api;
    private final Object factory;
    private final Object rti;
    private final Map<List<?>, Object> lookups = new ConcurrentHashMap<>();
    private final BlockingQueue<Object> callbacks = new LinkedBlockingQueue<>();
    private boolean isEvoked;

    Federate(long edition) throws Exception {
        api = edition == 2010 ? EVOLVED : "hla.rti1516_2025";
        factory = Reflection.invoke(Class.forName(api + ".RtiFactoryFactory"), "getRtiFactory");
        rti = Reflection.invoke(factory, "getRtiAmbassador");
    }

    private Translator translator() {
        return new Translator(api, rti, lookups);
    }

    Object encoders() throws Exception {
        return Reflection.invoke(factory, "getEncoderFactory");
    }

    /** The arguments are the callback model, the settings, and for HLA 4 the RTI's address and a password. */
    Object connect(List<?> given) throws Exception {
        Translator translator = translator();
        Class<?>[] types = {translator.type("FederateAmbassador")};
        List<Object> arguments = new ArrayList<>();
        arguments.add(Proxy.newProxyInstance(types[0].getClassLoader(), types, this::receive));
        arguments.add(translator.toApi(given.get(0), translator.type("CallbackModel")));
        isEvoked = given.get(0).equals("HlaEvoked");
        if (api.equals(EVOLVED)) {
            arguments.add(given.get(1));
        } else {
            Object configuration = Reflection.invoke(translator.type("RtiConfiguration"), "createConfiguration");
            configuration = Reflection.invoke(configuration, "withAdditionalSettings", given.get(1));
            arguments.add(Reflection.invoke(configuration, "withRtiAddress", given.get(2)));
            if (!given.get(3).equals("")) {
                Class<?> password = translator.type("auth.HLAplainTextPassword");
                arguments.add(password.getConstructor(String.class).newInstance(given.get(3)));
            }
        }
        Object result = Reflection.invoke(rti, "connect", arguments.toArray());
        return result == null ? null : result.getClass().getField("addressUsed").get(result);
    }

    /** Among overloads with as many parameters, takes the one whose list of types contains the hint. */
    Object call(String service, List<?> given, String hint) throws Exception {
        Translator translator = translator();
        List<Method> methods = Arrays.stream(translator.type("RTIambassador").getMethods())
            .filter(method -> method.getName().equals(service) && method.getParameterCount() == given.size())
            .filter(method -> signature(method).contains(hint))
            .toList();
        if (methods.size() != 1) {
            throw new NoSuchMethodException(methods.size() + " methods fit " + service + given);
        }
        Object[] arguments = new Object[given.size()];
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] = translator.toApi(given.get(index), methods.get(0).getParameterTypes()[index]);
        }
        if (service.equals("joinFederationExecution")) {
            lookups.clear();
        }
        return translator.fromApi(methods.get(0).invoke(rti, arguments));
    }

    private static String signature(Method method) {
        return Arrays.stream(method.getParameterTypes()).map(Class::getSimpleName).collect(Collectors.joining(","));
    }

    /** Says whether the decoded handle equals that of the named federate, and whether their hash codes do. */
    List<Boolean> decodeFederateHandle(byte[] encoded, Object name) throws Exception {
        Object decoded = Reflection.invoke(Reflection.invoke(rti, "getFederateHandleFactory"), "decode", encoded, 0);
        Object named = Reflection.invoke(rti, "getFederateHandle", name);
        return List.of(decoded.equals(named), decoded.hashCode() == named.hashCode());
    }

    /** Takes the next callback, if it comes in time. */
    List<Object> fetch(double seconds) throws Exception {
        if (isEvoked && callbacks.isEmpty()) {
            Reflection.invoke(rti, "evokeCallback", seconds);
        }
        long milliseconds = isEvoked ? 0 : Math.round(seconds * 1000);
        return Stream.ofNullable(callbacks.poll(milliseconds, TimeUnit.MILLISECONDS)).toList();
    }

    private Object receive(Object ambassador, Method callback, Object[] arguments) throws Exception {
        if (callback.getDeclaringClass() == Object.class) {
            return callback.invoke(this, arguments);
        }
        Translator translator = translator();
        List<Object> shown = new ArrayList<>();
        try {
            for (int index = 0; index < callback.getParameterCount(); index++) {
                shown.addAll(translator.fromArgument(arguments[index], callback.getParameterTypes()[index]));
            }
            callbacks.add(List.of(callback.getName(), shown));
        } catch (Exception thrown) {
            // The test would not see it otherwise.
            callbacks.add(List.of("unreadable " + callback.getName(), List.of(thrown.toString())));
        }
        return null;
    }
}
