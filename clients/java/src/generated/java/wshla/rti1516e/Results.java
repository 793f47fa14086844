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
                in.oneOf(Results.RESTORE_STATUS));
    }

    static FederateHandleSaveStatusPair federateHandleSaveStatusPair(Response in) {
        return new FederateHandleSaveStatusPair(Results.federateHandle(in), in.oneOf(Results.SAVE_STATUS));
    }

    static FederationExecutionInformation federationExecutionInformation(Response in) {
        return new FederationExecutionInformation(in.text(), in.text());
    }

    static RangeBounds rangeBounds(Response in) {
        return new RangeBounds(in.number(), in.number());
    }

    static AttributeHandleValueMap attributeHandleValueMap(Response in) {
        int count = in.count();
        AttributeHandleValueMap items = new Containers.AttributeHandleValueMapImpl(count + count / 2 + 1);
        for (int index = 0; index < count; index++) {
            items.put(new Handles.AttributeHandleImpl(in.number()), in.bytes());
        }
        return items;
    }

    static ParameterHandleValueMap parameterHandleValueMap(Response in) {
        int count = in.count();
        ParameterHandleValueMap items = new Containers.ParameterHandleValueMapImpl(count + count / 2 + 1);
        for (int index = 0; index < count; index++) {
            items.put(new Handles.ParameterHandleImpl(in.number()), in.bytes());
        }
        return items;
    }

    static AttributeHandleSet attributeHandleSet(Response in) {
        int count = in.count();
        AttributeHandleSet items = new Containers.AttributeHandleSetImpl();
        for (int index = 0; index < count; index++) {
            items.add(new Handles.AttributeHandleImpl(in.number()));
        }
        return items;
    }

    static DimensionHandleSet dimensionHandleSet(Response in) {
        int count = in.count();
        DimensionHandleSet items = new Containers.DimensionHandleSetImpl();
        for (int index = 0; index < count; index++) {
            items.add(new Handles.DimensionHandleImpl(in.number()));
        }
        return items;
    }

    static FederateHandleSet federateHandleSet(Response in) {
        int count = in.count();
        FederateHandleSet items = new Containers.FederateHandleSetImpl();
        for (int index = 0; index < count; index++) {
            items.add(Results.federateHandle(in));
        }
        return items;
    }

    static FederateRestoreStatus[] federateRestoreStatusArray(Response in) {
        int count = in.count();
        FederateRestoreStatus[] items = new FederateRestoreStatus[count];
        for (int index = 0; index < count; index++) {
            items[index] = Results.federateRestoreStatus(in);
        }
        return items;
    }

    static FederateHandleSaveStatusPair[] federateHandleSaveStatusPairArray(Response in) {
        int count = in.count();
        FederateHandleSaveStatusPair[] items = new FederateHandleSaveStatusPair[count];
        for (int index = 0; index < count; index++) {
            items[index] = Results.federateHandleSaveStatusPair(in);
        }
        return items;
    }

    static FederationExecutionInformationSet federationExecutionInformationSet(Response in) {
        int count = in.count();
        FederationExecutionInformationSet items = new Containers.FederationExecutionInformationSetImpl();
        for (int index = 0; index < count; index++) {
            items.add(Results.federationExecutionInformation(in));
        }
        return items;
    }

    static Set<String> names(Response in) {
        int count = in.count();
        Set<String> items = new LinkedHashSet<>();
        for (int index = 0; index < count; index++) {
            items.add(in.text());
        }
        return items;
    }

    static RegionHandleSet regionHandleSet(Response in) {
        int count = in.count();
        RegionHandleSet items = new Containers.RegionHandleSetImpl();
        for (int index = 0; index < count; index++) {
            items.add(new Handles.RegionHandleImpl(in.number()));
        }
        return items;
    }
}
