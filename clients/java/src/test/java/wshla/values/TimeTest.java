package wshla.values;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static wshla.values.Hex.assertBytes;
import static wshla.values.Hex.bytes;

import hla.rti1516e.LogicalTimeFactoryFactory;
import hla.rti1516e.exceptions.CouldNotDecode;
import hla.rti1516e.exceptions.CouldNotEncode;
import hla.rti1516e.exceptions.IllegalTimeArithmetic;
import hla.rti1516e.time.HLAfloat64Interval;
import hla.rti1516e.time.HLAfloat64Time;
import hla.rti1516e.time.HLAfloat64TimeFactory;
import hla.rti1516e.time.HLAinteger64TimeFactory;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimeTest {
    private final HLAfloat64TimeFactory real =
            LogicalTimeFactoryFactory.getLogicalTimeFactory(HLAfloat64TimeFactory.class);
    private final HLAinteger64TimeFactory whole =
            LogicalTimeFactoryFactory.getLogicalTimeFactory(HLAinteger64TimeFactory.class);

    /** Another implementation of a time or an interval, of which only getValue works. */
    private static <T> T foreign(Class<T> type, double value) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type},
                (proxy, method, arguments) -> method.getName().equals("getValue") ? value : null));
    }

    @Test
    void factoriesAreFoundByNameInBothEditions() {
        assertEquals("HLAfloat64Time", LogicalTimeFactoryFactory.getLogicalTimeFactory("").getName());
        assertNull(LogicalTimeFactoryFactory.getLogicalTimeFactory("Other"));
        assertEquals(2, LogicalTimeFactoryFactory.getAvailableLogicalTimeFactories().size());
        assertEquals(new wshla.rti1516_2025.time.Integer64Time(Long.MAX_VALUE),
                hla.rti1516_2025.time.LogicalTimeFactoryFactory.getLogicalTimeFactory("HLAinteger64Time").makeFinal());
    }

    @Test
    void aVendorsMissingFactoryIsLeftOut(@TempDir Path vendor) throws Exception {
        Path services = Files.createDirectories(vendor.resolve("META-INF/services"));
        Files.writeString(services.resolve("hla.rti1516e.LogicalTimeFactory"), "vendor.Missing\n");
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {vendor.toUri().toURL()}, before)) {
            thread.setContextClassLoader(loader);
            assertEquals(2, LogicalTimeFactoryFactory.getAvailableLogicalTimeFactories().size());
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    @Test
    void theLimitsAreTheStandards() {
        assertTrue(real.makeTime(0).isInitial() && real.makeTime(Double.MAX_VALUE).isFinal());
        assertTrue(whole.makeTime(0).isInitial() && whole.makeTime(Long.MAX_VALUE).isFinal());
        assertTrue(real.makeInterval(Double.MIN_VALUE).isEpsilon() && whole.makeInterval(1).isEpsilon());
        assertTrue(real.makeZero().isZero() && !real.makeEpsilon().isZero());
    }

    @Test
    void epsilonAlwaysGivesTheNextTime() throws Exception {
        HLAfloat64Time one = real.makeTime(1);
        assertEquals(Math.nextUp(1.0), one.add(real.makeEpsilon()).getValue());
        assertEquals(Math.nextDown(1.0), one.subtract(real.makeEpsilon()).getValue());
        assertEquals(one, one.add(real.makeZero()));
    }

    @Test
    void arithmeticIsExactWithinTheLimits() throws Exception {
        assertEquals(whole.makeFinal(), whole.makeTime(Long.MAX_VALUE - 1).add(whole.makeEpsilon()));
        assertEquals(whole.makeInterval(3), whole.makeTime(2).distance(whole.makeTime(5)));
        assertEquals(real.makeInterval(0.75), real.makeInterval(1).subtract(real.makeInterval(0.25)));
    }

    @Test
    void arithmeticPastTheLimitsIsIllegal() {
        assertThrows(IllegalTimeArithmetic.class, () -> real.makeFinal().add(real.makeEpsilon()));
        assertThrows(IllegalTimeArithmetic.class, () -> real.makeInitial().subtract(real.makeEpsilon()));
        assertThrows(IllegalTimeArithmetic.class, () -> real.makeInitial().add(real.makeInterval(Double.NaN)));
        assertThrows(IllegalTimeArithmetic.class, () -> real.makeInitial().add(null));
        assertThrows(IllegalTimeArithmetic.class, () -> whole.makeFinal().add(whole.makeEpsilon()));
        assertEquals("1 - 2 is outside 0 to 9223372036854775807", assertThrows(IllegalTimeArithmetic.class,
                () -> whole.makeEpsilon().subtract(whole.makeInterval(2))).getMessage());
    }

    @Test
    void minusZeroIsTheInitialTime() {
        assertEquals(real.makeInitial(), real.makeTime(-0.0));
        assertEquals(real.makeInitial().hashCode(), real.makeTime(-0.0).hashCode());
        assertNotEquals(real.makeInitial(), real.makeZero());
    }

    @Test
    void anotherImplementationsTimesAreAccepted() throws Exception {
        assertEquals(real.makeTime(3), real.makeTime(1).add(foreign(HLAfloat64Interval.class, 2)));
        assertEquals(real.makeTime(1), foreign(HLAfloat64Time.class, 1));
        assertTrue(real.makeTime(1).compareTo(foreign(HLAfloat64Time.class, 2)) < 0);
    }

    @Test
    void aTimeIsEightBigEndianBytes() throws Exception {
        byte[] buffer = new byte[17];
        real.makeTime(1).encode(buffer, 1);
        whole.makeInterval(10).encode(buffer, 9);
        assertBytes("00 3FF00000 00000000 00000000 0000000A", buffer);
        assertEquals(real.makeTime(1), real.decodeTime(buffer, 1));
        assertEquals(whole.makeInterval(10), whole.decodeInterval(buffer, 9));
        assertThrows(CouldNotEncode.class, () -> real.makeInitial().encode(buffer, 10));
        assertThrows(CouldNotDecode.class, () -> whole.decodeTime(buffer, 10));
        assertThrows(CouldNotDecode.class, () -> whole.decodeTime(null, 0));
        assertThrows(CouldNotDecode.class, () -> real.decodeTime(bytes("7FF80000 00000000"), 0));
    }

    @Test
    void aTimeCanBeSavedBySerialization() throws Exception {
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(saved)) {
            out.writeObject(real.makeTime(2.5));
        }
        ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(saved.toByteArray()));
        assertEquals(real.makeTime(2.5), in.readObject());
    }
}
