package wshla;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import hla.rti1516e.*;
import hla.rti1516e.exceptions.*;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CallbacksTest extends Federation {
    /** Joins the receiver, and has three interactions wait for it in one batch. */
    private Member sendBatchTo(Member receiver, CallbackModel model) throws RTIexception {
        join(receiver, model).rti.disableCallbacks();
        Member sender = join(new Member());
        sender.send("a", "b", "c");
        receiver.roundTrip();
        receiver.rti.enableCallbacks();
        return sender;
    }

    @Test
    void evokeCallbackRunsOneOfABatch() throws Exception {
        Member receiver = new Member.Reader();
        sendBatchTo(receiver, CallbackModel.HLA_EVOKED);
        assertEquals(List.of("a"), receiver.next(1));
        assertTrue(receiver.rti.evokeCallback(0));
        assertEquals(List.of("b"), List.copyOf(receiver.seen));
        assertFalse(receiver.rti.evokeMultipleCallbacks(0, 60));
        assertEquals(List.of("b", "c"), List.copyOf(receiver.seen));
    }

    @ParameterizedTest
    @EnumSource
    void disablingHoldsTheRestOfABatch(CallbackModel model) throws Exception {
        List<String> order = Collections.synchronizedList(new ArrayList<>());
        Member receiver = new Member.Reader() {
            @Override
            void onNote(String tag, ParameterHandleValueMap values, SupplementalReceiveInfo info) {
                order.add(tag);
                seen.add(outcomeOf(rti::disableCallbacks));
            }
        };
        sendBatchTo(receiver, model);
        for (int round = 0; round < 3; round++) {
            receiver.next(1);
            assertFalse(receiver.rti.evokeMultipleCallbacks(0, 60));
            receiver.roundTrip();
            order.add("enable");
            receiver.rti.enableCallbacks();
        }
        assertEquals(List.of("a", "enable", "b", "enable", "c", "enable"), order);
    }

    @Test
    void aRemovedObjectIsKnownUntilItsCallbackReturns() throws Exception {
        Member receiver = join(new Member() {
            @Override
            public void removeObjectInstance(ObjectInstanceHandle object, byte[] tag, OrderType sent,
                    SupplementalRemoveInfo info) {
                seen.add(outcomeOf(() -> seen.add(rti.getObjectInstanceName(object))));
            }
        });
        Member owner = join(new Member());
        ObjectInstanceHandle object = owner.rti.registerObjectInstance(owner.thing);
        String name = owner.rti.getObjectInstanceName(object);
        owner.roundTrip();
        receiver.roundTrip();
        receiver.rti.evokeMultipleCallbacks(0, 60);
        owner.rti.deleteObjectInstance(object, null);
        assertEquals(name, receiver.next(2).get(0));
        assertThrows(ObjectInstanceNotKnown.class, () -> receiver.rti.getObjectInstanceName(object));
    }

    @Test
    void resigningDropsTheRestOfABatch() throws Exception {
        Member receiver = new Member.Reader();
        Member sender = sendBatchTo(receiver, CallbackModel.HLA_EVOKED);
        receiver.next(1);
        receiver.rti.resignFederationExecution(ResignAction.NO_ACTION);
        receiver.join(federation);
        sender.send("d", "e");
        assertEquals(List.of("d", "e"), receiver.next(2));
    }

    @ParameterizedTest
    @EnumSource
    void aCallbacksExceptionIsLoggedAndLosesNoOtherCallback(CallbackModel model) throws Exception {
        Member receiver = new Member.Reader() {
            @Override
            void onNote(String tag, ParameterHandleValueMap values, SupplementalReceiveInfo info) {
                throw new IllegalStateException(tag);
            }
        };
        Logger logger = Logger.getLogger("wshla");
        logger.setFilter(entry -> !receiver.seen.add(entry.getMessage() + ": " + entry.getThrown().getMessage()));
        try {
            sendBatchTo(receiver, model);
            String start = "The federate's receiveInteraction has thrown an exception: ";
            assertEquals(List.of(start + "a", start + "b", start + "c"), receiver.next(3));
        } finally {
            logger.setFilter(null);
        }
    }

    @Test
    void aCallbacksErrorLeavesEvokeAndLosesNoOtherCallback() throws Exception {
        Member receiver = new Member.Reader() {
            @Override
            void onNote(String tag, ParameterHandleValueMap values, SupplementalReceiveInfo info) {
                assertFalse(tag.equals("a"));
                seen.add(tag);
            }
        };
        sendBatchTo(receiver, CallbackModel.HLA_EVOKED);
        assertThrows(AssertionError.class, () -> receiver.next(1));
        assertEquals(List.of("b", "c"), receiver.next(2));
    }

    private static String outcomeOf(Executable call) {
        try {
            call.execute();
            return "done";
        } catch (Throwable e) {
            return e.getClass().getSimpleName();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aCallbackMayCallAllButSixServices(CallbackModel model) throws Exception {
        Member receiver = join(new Member.Reader() {
            @Override
            void onNote(String tag, ParameterHandleValueMap values, SupplementalReceiveInfo info) {
                List.<Executable>of(() -> send("answer"), () -> rti.connect(this, model), rti::disconnect,
                        () -> rti.joinFederationExecution("again", federation),
                        () -> rti.resignFederationExecution(ResignAction.NO_ACTION), () -> rti.evokeCallback(0),
                        () -> rti.evokeMultipleCallbacks(0, 0)).forEach(call -> seen.add(outcomeOf(call)));
            }
        }, model);
        Member sender = join(new Member.Reader());
        sender.send("question");
        assertEquals(List.of("done"), receiver.next(1));
        assertEquals(Collections.nCopies(6, "CallNotAllowedFromWithinCallback"), receiver.next(6));
        assertEquals(List.of("answer"), sender.next(1));
    }

    @ParameterizedTest
    @EnumSource
    void valuesOfEverySizeArriveIntactAndStayValidAfterTheirCallback(CallbackModel model) throws Exception {
        List<ParameterHandleValueMap> kept = new ArrayList<>();
        Member receiver = join(new Member.Reader() {
            @Override
            void onNote(String tag, ParameterHandleValueMap values, SupplementalReceiveInfo info) {
                kept.add(values);
                seen.add(tag);
            }
        }, model);
        Member sender = join(new Member());
        List<byte[]> sent = new ArrayList<>();
        for (int size : new int[] {0, 1, 480, 481, 512, 32_768, 65_536, 3, 5 << 20, 0, 70_000, 2}) {
            byte[] value = new byte[size];
            new Random(size).nextBytes(value);
            sent.add(value);
            sender.rti.sendInteraction(sender.note, sender.parameters(value), null);
        }
        receiver.next(sent.size());
        for (int index = 0; index < sent.size(); index++) {
            assertArrayEquals(sent.get(index), kept.get(index).get(receiver.text));
        }
    }

    @Test
    void threadsSendAndEvokeAtOnceWithoutLosingOrReorderingAMessage() throws Exception {
        Member receiver = join(new Member.Reader());
        Member sender = join(new Member());
        List<List<String>> tags = IntStream.range(0, 4)
                .mapToObj(thread -> IntStream.range(0, 2000).mapToObj(n -> thread + "/" + n))
                .map(own -> own.collect(Collectors.toList())).collect(Collectors.toList());
        for (List<String> own : tags) {
            new Thread(new FutureTask<>(() -> {
                sender.send(own.toArray(new String[0]));
                while (receiver.seen.size() < 8000) {
                    receiver.rti.evokeCallback(0.01);
                }
                receiver.rti.evokeCallback(0);
                return null;
            })).start();
        }
        while (receiver.seen.size() < 8000) {
            receiver.rti.evokeMultipleCallbacks(0.01, 0.01);
        }
        for (List<String> own : tags) {
            String start = own.get(0).substring(0, 2);
            assertEquals(own, receiver.seen.stream().filter(tag -> tag.startsWith(start)).collect(Collectors.toList()));
        }
    }

    @Test
    void everySentRegionOfALongBacklogCanBeReadInItsCallback() throws Exception {
        Member sender = join(new Member());
        DimensionHandle place = sender.rti.getDimensionHandle("Place");
        Member receiver = join(new Member.Reader() {
            @Override
            void onNote(String tag, ParameterHandleValueMap values, SupplementalReceiveInfo info) {
                seen.add(outcomeOf(() -> {
                    assertEquals(100, info.getSentRegions().size());
                    for (RegionHandle region : info.getSentRegions()) {
                        assertEquals(new RangeBounds(5, 7), rti.getRangeBounds(region, place));
                    }
                }));
            }
        });
        DimensionHandleSet dimensions = sender.rti.getDimensionHandleSetFactory().create();
        dimensions.add(place);
        RegionHandleSet regions = sender.rti.getRegionHandleSetFactory().create();
        while (regions.size() < 100) {
            RegionHandle region = sender.rti.createRegion(dimensions);
            sender.rti.setRangeBounds(region, place, new RangeBounds(5, 7));
            regions.add(region);
        }
        sender.rti.commitRegionModifications(regions);
        for (int count = 0; count < 100; count++) {
            sender.rti.sendInteractionWithRegions(sender.note, sender.parameters(new byte[0]), regions, null);
        }
        sender.roundTrip();
        receiver.roundTrip();
        assertEquals(Collections.nCopies(100, "done"), receiver.next(100));
    }

    @ParameterizedTest
    @EnumSource
    void anInterruptionEndsAWaitForCallbacks(CallbackModel model) throws Exception {
        Member member = join(new Member(), model);
        CompletableFuture<Boolean> isInterrupted = new CompletableFuture<>();
        Thread waiter = new Thread(() -> {
            outcomeOf(() -> member.rti.evokeMultipleCallbacks(Double.MAX_VALUE, Double.POSITIVE_INFINITY));
            isInterrupted.complete(Thread.currentThread().isInterrupted());
        });
        waiter.start();
        waiter.interrupt();
        assertTrue(isInterrupted.get());
    }
}
