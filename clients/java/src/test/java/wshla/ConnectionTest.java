package wshla;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import hla.rti1516e.*;
import hla.rti1516e.exceptions.*;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ConnectionTest extends Federation {
    @Test
    void aFederateThatAsksForAnotherRtiGetsWshla() throws Exception {
        assertEquals("wshla", RtiFactoryFactory.getRtiFactory("Federate Protocol").rtiName());
        assertEquals(List.of("wshla"), hla.rti1516_2025.RtiFactoryFactory.getAvailableRtiFactories().stream()
                .map(hla.rti1516_2025.RtiFactory::rtiName).collect(Collectors.toList()));
    }

    @Test
    void anExceptionHasTheCallersStackAndTheRtisMessage() throws Exception {
        Member member = join(new Member());
        NameNotFound thrown = assertThrows(NameNotFound.class, () -> member.rti.getObjectClassHandle("Sträße 🚗"));
        assertTrue(thrown.getMessage().contains("Sträße 🚗"), thrown.getMessage());
        assertEquals("getObjectClassHandle", thrown.getStackTrace()[0].getMethodName());
    }

    @Test
    void servicesNeedAConnectionAndThenAMembership() throws Exception {
        RTIambassador rti = RtiFactoryFactory.getRtiFactory().getRtiAmbassador();
        assertThrows(NotConnected.class, rti::listFederationExecutions);
        assertThrows(NotConnected.class, rti::getTimeFactory);
        assertFalse(rti.evokeCallback(0));
        rti.connect(new Member(), CallbackModel.HLA_EVOKED, settings);
        assertThrows(FederateNotExecutionMember.class, rti::getTimeFactory);
    }

    @ParameterizedTest
    @EnumSource
    void aRefusedConnectKeepsTheFirstFederateAmbassador(CallbackModel model) throws Exception {
        Member member = join(new Member.Reader(), model);
        assertThrows(AlreadyConnected.class, () -> member.rti.connect(new Member(), model, settings));
        assertThrows(FederateIsExecutionMember.class, member.rti::disconnect);
        join(new Member()).send("a", "b");
        assertEquals(List.of("a", "b"), member.next(2));
    }

    @ParameterizedTest
    @EnumSource
    void aFederateConnectsAgainAfterALoss(CallbackModel model, @TempDir Path data) throws Exception {
        Member member = new Member.Reader() {
            @Override
            public void connectionLost(String reason) {
                seen.add("lost");
            }
        };
        try (Server other = new Server(data)) {
            member.connect(other.url + "\nwshla.resumeWindow=0", model);
            member.join(federation);
            member.rti.disableCallbacks();
        }
        assertThrows(NotConnected.class, member::roundTrip);
        member.rti.enableCallbacks();
        assertEquals(List.of("lost"), member.next(1));
        join(member, model);
        join(new Member()).send("a", "b");
        assertEquals(List.of("a", "b"), member.next(2));
    }

    @Test
    void disconnectingEndsTheCallbackThreadAndFreesTheAmbassador() throws Exception {
        CompletableFuture<Thread> listener = new CompletableFuture<>();
        Member member = new Member() {
            @Override
            public void reportFederationExecutions(FederationExecutionInformationSet all) {
                listener.complete(Thread.currentThread());
            }
        };
        member.connect(settings, CallbackModel.HLA_IMMEDIATE);
        member.rti.listFederationExecutions();
        assertTrue(listener.get().isDaemon());
        member.rti.disconnect();
        listener.get().join();
        awaitCollection(member);
    }

    @Test
    void aJoinedFederateOutlivesTheLastReferenceToItsAmbassador() throws Exception {
        Member observer = join(new Member());
        Member forgotten = new Member();
        forgotten.connect(settings, CallbackModel.HLA_EVOKED);
        FederateHandle handle = forgotten.rti.joinFederationExecution("forgotten", "member", federation);
        awaitCollection(forgotten);
        System.gc();
        assertEquals(handle, observer.rti.getFederateHandle("forgotten"));
    }

    private static void awaitCollection(Member member) throws InterruptedException {
        WeakReference<Object> reference = new WeakReference<>(member.rti);
        member.rti = null;
        while (reference.get() != null) {
            System.gc();
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
    }
}
