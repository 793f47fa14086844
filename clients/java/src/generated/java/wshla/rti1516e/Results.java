// `clients/generate` writes this file. Change clients/generator/java instead.
package wshla.rti1516e;

import hla.rti1516e.*;
import hla.rti1516e.exceptions.*;
import hla.rti1516e.time.*;
import java.util.LinkedHashSet;
import java.util.Set;
import wshla.Refusal;
import wshla.Response;
import wshla.Session;

/** Reads the results and the callbacks' arguments whose classes belong to this edition. */
final class Results {
    static final OrderType[] ORDER_TYPE = OrderType.values();
    static final ResignAction[] RESIGN_ACTION = ResignAction.values();
    static final ServiceGroup[] SERVICE_GROUP = ServiceGroup.values();
    static final SynchronizationPointFailureReason[] SYNCHRONIZATION_POINT_FAILURE_REASON
            = SynchronizationPointFailureReason.values();
    static final SaveFailureReason[] SAVE_FAILURE_REASON = SaveFailureReason.values();
    static final RestoreFailureReason[] RESTORE_FAILURE_REASON = RestoreFailureReason.values();
    static final SaveStatus[] SAVE_STATUS = SaveStatus.values();
    static final RestoreStatus[] RESTORE_STATUS = RestoreStatus.values();
    private static final MessageRetractionReturn NO_RETRACTION = new MessageRetractionReturn(false, null);

    private Results() {
    }

    /** Null for the empty handle, which stands for a federate that has no handle yet. */
    static FederateHandle federateHandle(Response in) {
        long number = in.number();
        return number == 0 ? null : new Handles.FederateHandleImpl(number);
    }

    static LogicalTime<?, ?> logicalTime(Response in) {
        if (in.flag()) {
            return new wshla.rti1516e.time.Integer64Time(in.number());
        }
        return new wshla.rti1516e.time.Float64Time(in.real());
    }

    static LogicalTimeInterval<?> logicalTimeInterval(Response in) {
        if (in.flag()) {
            return new wshla.rti1516e.time.Integer64Interval(in.number());
        }
        return new wshla.rti1516e.time.Float64Interval(in.real());
    }

    static LogicalTimeFactory<?, ?> timeFactory(Session session) throws Refusal {
        if (session.rti().hasIntegerTime()) {
            return new wshla.rti1516e.time.Integer64TimeFactory();
        }
        return new wshla.rti1516e.time.Float64TimeFactory();
    }

    static TimeQueryReturn timeQueryReturn(Response in) {
        return in.flag() ? new TimeQueryReturn(true, logicalTime(in)) : new TimeQueryReturn(false, null);
    }

    static MessageRetractionReturn messageRetractionReturn(Response in) {
        if (in == null) {
            return NO_RETRACTION;
        }
        return new MessageRetractionReturn(true, new Handles.MessageRetractionHandleImpl(in.number()));
    }

    static FederateRestoreStatus federateRestoreStatus(Response in) {
        return new FederateRestoreStatus(Results.federateHandle(in), Results.federateHandle(in),
                Results.RESTORE_STATUS[(int) in.words[in.next++]]);
    }

    static FederateHandleSaveStatusPair federateHandleSaveStatusPair(Response in) {
        return new FederateHandleSaveStatusPair(Results.federateHandle(in),
                Results.SAVE_STATUS[(int) in.words[in.next++]]);
    }

    static FederationExecutionInformation federationExecutionInformation(Response in) {
        return new FederationExecutionInformation(in.text(), in.text());
    }

    static RangeBounds rangeBounds(Response in) {
        return new RangeBounds(in.number(), in.number());
    }

    static AttributeHandleValueMap attributeHandleValueMap(Response in) {
        Object[] items = new Object[2 * (int) in.words[in.next++]];
        for (int index = 0; index < items.length; index += 2) {
            items[index] = new Handles.AttributeHandleImpl(in.words[in.next++]);
            items[index + 1] = in.bytes();
        }
        return new Containers.AttributeHandleValueMapImpl(items);
    }

    static ParameterHandleValueMap parameterHandleValueMap(Response in) {
        Object[] items = new Object[2 * (int) in.words[in.next++]];
        for (int index = 0; index < items.length; index += 2) {
            items[index] = new Handles.ParameterHandleImpl(in.words[in.next++]);
            items[index + 1] = in.bytes();
        }
        return new Containers.ParameterHandleValueMapImpl(items);
    }

    static AttributeHandleSet attributeHandleSet(Response in) {
        int count = (int) in.words[in.next++];
        AttributeHandleSet items = new Containers.AttributeHandleSetImpl();
        for (int index = 0; index < count; index++) {
            items.add(new Handles.AttributeHandleImpl(in.words[in.next++]));
        }
        return items;
    }

    static DimensionHandleSet dimensionHandleSet(Response in) {
        int count = (int) in.words[in.next++];
        DimensionHandleSet items = new Containers.DimensionHandleSetImpl();
        for (int index = 0; index < count; index++) {
            items.add(new Handles.DimensionHandleImpl(in.words[in.next++]));
        }
        return items;
    }

    static FederateHandleSet federateHandleSet(Response in) {
        int count = (int) in.words[in.next++];
        FederateHandleSet items = new Containers.FederateHandleSetImpl();
        for (int index = 0; index < count; index++) {
            items.add(Results.federateHandle(in));
        }
        return items;
    }

    static FederateRestoreStatus[] federateRestoreStatusArray(Response in) {
        int count = (int) in.words[in.next++];
        FederateRestoreStatus[] items = new FederateRestoreStatus[count];
        for (int index = 0; index < count; index++) {
            items[index] = Results.federateRestoreStatus(in);
        }
        return items;
    }

    static FederateHandleSaveStatusPair[] federateHandleSaveStatusPairArray(Response in) {
        int count = (int) in.words[in.next++];
        FederateHandleSaveStatusPair[] items = new FederateHandleSaveStatusPair[count];
        for (int index = 0; index < count; index++) {
            items[index] = Results.federateHandleSaveStatusPair(in);
        }
        return items;
    }

    static FederationExecutionInformationSet federationExecutionInformationSet(Response in) {
        int count = (int) in.words[in.next++];
        FederationExecutionInformationSet items = new Containers.FederationExecutionInformationSetImpl();
        for (int index = 0; index < count; index++) {
            items.add(Results.federationExecutionInformation(in));
        }
        return items;
    }

    static Set<String> names(Response in) {
        int count = (int) in.words[in.next++];
        Set<String> items = new LinkedHashSet<>();
        for (int index = 0; index < count; index++) {
            items.add(in.text());
        }
        return items;
    }

    static RegionHandleSet regionHandleSet(Response in) {
        int count = (int) in.words[in.next++];
        RegionHandleSet items = new Containers.RegionHandleSetImpl();
        for (int index = 0; index < count; index++) {
            items.add(new Handles.RegionHandleImpl(in.words[in.next++]));
        }
        return items;
    }
}
