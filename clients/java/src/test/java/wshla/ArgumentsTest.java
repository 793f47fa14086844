package wshla;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import hla.rti1516e.*;
import hla.rti1516e.exceptions.*;
import hla.rti1516e.time.HLAfloat64Interval;
import hla.rti1516e.time.HLAfloat64Time;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class ArgumentsTest extends Federation {
    /** Another implementation of an interface. It forwards to the object's methods, which may make a call first. */
    private static <T> T foreign(Class<T> type, Object target, Executable first) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, given) -> {
            first.execute();
            return method.invoke(target, given);
        }));
    }

    private static <T> T foreign(Class<T> type, Object target) {
        return foreign(type, target, () -> { });
    }

    private static void assertRefused(String message, Executable call) {
        assertEquals(message, assertThrows(RTIinternalError.class, call).getMessage());
    }

    @Test
    void everyServiceOfBothEditionsRefusesANullFirstArgument() throws Exception {
        Map<Class<?>, Object> ambassadors = Map.of(
                RTIambassador.class, RtiFactoryFactory.getRtiFactory().getRtiAmbassador(),
                hla.rti1516_2025.RTIambassador.class,
                hla.rti1516_2025.RtiFactoryFactory.getRtiFactory().getRtiAmbassador());
        ambassadors.forEach((type, rti) -> {
            for (Method method : type.getMethods()) {
                Class<?>[] parameters = method.getParameterTypes();
                if (parameters.length > 0 && !parameters[0].isPrimitive()) {
                    Object[] nulls = Arrays.stream(parameters).map(it -> it == boolean.class ? false : null).toArray();
                    Throwable thrown = assertThrows(InvocationTargetException.class, () -> method.invoke(rti, nulls))
                            .getCause();
                    assertEquals("RTIinternalError", thrown.getClass().getSimpleName(), method.toString());
                    assertTrue(thrown.getMessage().matches(method.getName() + " was not called, because \\w+ is null"),
                            thrown.getMessage());
                }
            }
        });
    }

    @Test
    void aNullWithinAnArgumentIsNamedAndNothingIsSent() throws Exception {
        Member receiver = join(new Member.Reader());
        Member sender = join(new Member());
        String start = "sendInteraction was not called, because ";
        assertRefused(start + "the value for handle " + sender.text + " in values is null",
                () -> sender.rti.sendInteraction(sender.note, sender.parameters(null), null));
        assertRefused(start + "time is null",
                () -> sender.rti.sendInteraction(sender.note, sender.parameters(new byte[0]), null, null));
        sender.attributes.add(null);
        assertRefused("publishObjectClassAttributes was not called, because a member of attributes is null",
                () -> sender.rti.publishObjectClassAttributes(sender.thing, sender.attributes));
        sender.send("valid");
        assertEquals(List.of("valid"), receiver.next(1));
    }

    @Test
    void aNameThatIsNotUnicodeIsRefusedAndNotChanged() throws Exception {
        RTIambassador rti = join(new Member()).rti;
        assertRefused("reserveObjectInstanceName was not called, because name has half of a surrogate pair",
                () -> rti.reserveObjectInstanceName("car \uD83D"));
    }

    @Test
    void aMessageThatIsTooLargeIsRefusedAndTheSessionGoesOn() throws Exception {
        Member receiver = join(new Member.Reader());
        Member sender = join(new Member());
        String message = assertThrows(RTIinternalError.class,
                () -> sender.rti.sendInteraction(sender.note, sender.parameters(new byte[70 << 20]), null))
                .getMessage();
        assertTrue(message.contains("over the limit"), message);
        sender.send("small");
        assertEquals(List.of("small"), receiver.next(1));
    }

    @Test
    void anotherImplementationsHandleIsRefused() throws Exception {
        Member member = join(new Member());
        ObjectClassHandle handle = foreign(ObjectClassHandle.class, member.thing);
        assertRefused("getObjectClassName was not called, because objectClass is a " + handle.getClass().getName()
                + ", which wshla did not issue", () -> member.rti.getObjectClassName(handle));
    }

    @Test
    void otherImplementationsOfCollectionsWorkEvenIfTheyCallTheRti() throws Exception {
        Member receiver = join(new Member.Reader() {
            @Override
            void onNote(String tag, ParameterHandleValueMap values, SupplementalReceiveInfo info) {
                seen.add(Arrays.toString(values.get(text)));
            }
        });
        Member sender = join(new Member());
        Executable lookup = () -> sender.rti.getObjectClassHandle("Thing");
        ObjectInstanceHandle object = sender.rti.registerObjectInstance(sender.thing);
        sender.rti.unconditionalAttributeOwnershipDivestiture(object,
                foreign(AttributeHandleSet.class, Set.of(sender.data), lookup));
        assertFalse(sender.rti.isAttributeOwnedByFederate(object, sender.data));
        sender.rti.sendInteraction(sender.note,
                foreign(ParameterHandleValueMap.class, Map.of(sender.text, new byte[] {4, 2}), lookup), null);
        assertEquals(List.of("[4, 2]"), receiver.next(1));
    }

    @Test
    void otherImplementationsOfTimesWork() throws Exception {
        Member member = join(new Member());
        member.rti.enableTimeRegulation(foreign(HLAfloat64Interval.class, member.times().makeInterval(0.5)));
        member.next(1);
        member.rti.modifyLookahead(foreign(LogicalTimeInterval.class, member.times().makeInterval(0.75)));
        assertEquals(member.times().makeInterval(0.75), member.rti.queryLookahead());
        member.rti.timeAdvanceRequest(foreign(HLAfloat64Time.class, member.times().makeTime(1.5)));
        assertEquals(List.of("granted 1.5"), member.next(1));
        member.rti.timeAdvanceRequest(foreign(LogicalTime.class, member.times().makeTime(2.5)));
        assertEquals(List.of("granted 2.5"), member.next(1));
    }

    @Test
    void aBoundOutsideThirtyTwoBitsIsRefusedAndNotTruncated() throws Exception {
        RTIambassador rti = join(new Member()).rti;
        DimensionHandle place = rti.getDimensionHandle("Place");
        RegionHandle region = rti.createRegion(foreign(DimensionHandleSet.class, Set.of(place)));
        assertThrows(InvalidRangeBound.class, () -> rti.setRangeBounds(region, place, new RangeBounds(-1, 5)));
        assertThrows(InvalidRangeBound.class, () -> rti.setRangeBounds(region, place, new RangeBounds(0, 1L << 32)));
    }

    @Test
    void aHandleDecodesAtAnyOffsetAndEqualsOnlyItsOwnKind() throws Exception {
        Member member = join(new Member());
        byte[] bytes = new byte[3 + member.thing.encodedLength() + 5];
        member.thing.encode(bytes, 3);
        ObjectClassHandleFactory factory = member.rti.getObjectClassHandleFactory();
        assertEquals(member.thing, factory.decode(bytes, 3));
        assertNotEquals(member.thing, member.rti.getAttributeHandleFactory().decode(bytes, 3));
        assertEquals(ByteBuffer.wrap(bytes).getInt(7), member.thing.hashCode());
        assertEquals(Integer.toString(member.thing.hashCode()), member.thing.toString());
        for (int offset : new int[] {-1, bytes.length - 3, bytes.length + 1}) {
            assertThrows(CouldNotDecode.class, () -> factory.decode(bytes, offset));
        }
        assertThrows(CouldNotDecode.class, () -> factory.decode(null, 0));
        assertEquals(member.rti.getTransportationTypeHandle("HLAbestEffort"),
                member.rti.getTransportationTypeHandleFactory().getHLAdefaultBestEffort());
    }

    @Test
    void aCloneIsIndependentAndAValueReferenceIsNoCopy() throws Exception {
        Member member = join(new Member());
        member.attributes.clone().clear();
        assertEquals(Set.of(member.data), member.attributes);
        ParameterHandleValueMap values = member.parameters(new byte[] {1});
        values.getValueReference(member.text).put(9);
        assertArrayEquals(new byte[] {9}, values.get(member.text));
        values.clear();
        assertNull(values.getValueReference(member.text));
    }
}
