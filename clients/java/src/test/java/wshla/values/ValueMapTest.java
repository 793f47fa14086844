package wshla.values;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import hla.rti1516e.AttributeHandle;
import hla.rti1516e.AttributeHandleValueMap;
import hla.rti1516e.RTIambassador;
import hla.rti1516e.RtiFactoryFactory;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wshla.rti1516e.Containers.AttributeHandleValueMapImpl;

class ValueMapTest {
    private RTIambassador rti;
    private AttributeHandleValueMap map;

    @BeforeEach
    void create() throws Exception {
        rti = RtiFactoryFactory.getRtiFactory().getRtiAmbassador();
        map = rti.getAttributeHandleValueMapFactory().create(0);
    }

    /** Gives null for 0, since a map may have that key. */
    private AttributeHandle handle(int number) throws Exception {
        byte[] encoded = {0, 0, 0, 4, 0, 0, 0, (byte) number};
        return number == 0 ? null : rti.getAttributeHandleFactory().decode(encoded, 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 20, 100})
    void behavesLikeALinkedHashMap(int keys) throws Exception {
        Map<AttributeHandle, byte[]> model = new LinkedHashMap<>();
        Random random = new Random(keys);
        for (int step = 0; step < 5000; step++) {
            AttributeHandle key = handle(random.nextInt(keys));
            Function<Map<AttributeHandle, byte[]>, Object> change = change(random.nextInt(500), key, new byte[1]);
            assertEquals(change.apply(model), change.apply(map));
            assertEquals(new ArrayList<>(model.entrySet()), new ArrayList<>(map.entrySet()));
            assertEquals(model, map);
            assertEquals(model.containsKey(key), map.containsKey(key));
        }
    }

    private static Function<Map<AttributeHandle, byte[]>, Object> change(int dice, AttributeHandle key, byte[] value) {
        if (dice == 0) {
            return any -> {
                any.clear();
                return null;
            };
        } else if (dice < 10) {
            return any -> any.keySet().removeIf(other -> other != null && other.hashCode() % 3 == dice % 3);
        } else if (dice < 50) {
            return any -> any.isEmpty() ? null : any.entrySet().iterator().next().setValue(value);
        } else if (dice < 120) {
            return any -> any.remove(key);
        }
        return any -> any.put(key, dice < 140 ? null : value);
    }

    @Test
    void aCloneAndASerializedCopyAreIndependent() throws Exception {
        for (int number = 1; number < 40; number++) {
            map.put(handle(number), new byte[] {(byte) number});
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(map);
        Object read = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        AttributeHandleValueMap clone = ((AttributeHandleValueMapImpl) map).clone();
        map.clear();
        assertArrayEquals(new byte[] {39}, clone.get(handle(39)));
        assertArrayEquals(new byte[] {39}, ((AttributeHandleValueMap) read).get(handle(39)));
    }

    @Test
    void anIteratorNoticesAChangeBesideIt() throws Exception {
        map.put(handle(1), new byte[0]);
        Iterator<AttributeHandle> keys = map.keySet().iterator();
        map.put(handle(2), new byte[0]);
        assertThrows(ConcurrentModificationException.class, keys::next);
    }
}
