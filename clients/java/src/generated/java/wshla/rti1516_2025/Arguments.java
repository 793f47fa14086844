// `clients/generate` writes this file. Change clients/generator/java instead.
package wshla.rti1516_2025;

import hla.rti1516_2025.*;
import hla.rti1516_2025.exceptions.*;
import hla.rti1516_2025.time.*;
import java.nio.ByteBuffer;
import wshla.Refusal;
import wshla.Request;
import wshla.Session;

/** Writes the arguments whose classes belong to this edition. */
final class Arguments {
    private Arguments() {
    }

    static void time(Request request, LogicalTime<?, ?> time, String name, Session session) throws Refusal {
        if (time instanceof HLAfloat64Time) {
            request.time(false, Double.doubleToRawLongBits(((HLAfloat64Time) time).getValue()));
        } else if (time instanceof HLAinteger64Time) {
            request.time(true, ((HLAinteger64Time) time).getValue());
        } else {
            encoded(request, request.given(time, name).encodedLength(), time::encode, "InvalidLogicalTime", session);
        }
    }

    static void interval(Request request, LogicalTimeInterval<?> length, String name, Session session) throws Refusal {
        if (length instanceof HLAfloat64Interval) {
            request.time(false, Double.doubleToRawLongBits(((HLAfloat64Interval) length).getValue()));
        } else if (length instanceof HLAinteger64Interval) {
            request.time(true, ((HLAinteger64Interval) length).getValue());
        } else {
            encoded(request, request.given(length, name).encodedLength(), length::encode, "InvalidLookahead", session);
        }
    }

    private interface Encoder {
        void encode(byte[] target, int offset) throws CouldNotEncode;
    }

    /** Writes a time or an interval of a federate's own class. Its encoding must be that of the federation's type. */
    private static void encoded(Request request, int size, Encoder value, String exception, Session session)
            throws Refusal {
        if (size != Long.BYTES) {
            throw new Refusal(exception, "the value's encoding has " + size
                    + " bytes, but those of HLAfloat64Time and HLAinteger64Time have 8");
        }
        byte[] bytes = new byte[size];
        try {
            value.encode(bytes, 0);
        } catch (CouldNotEncode e) {
            throw new Refusal(exception, "the value cannot be encoded: " + e.getMessage(), e);
        }
        request.time(session.rti().hasIntegerTime(), ByteBuffer.wrap(bytes).getLong());
    }

    static void bounds(Request request, RangeBounds bounds, String name) throws Refusal {
        request.number(request.given(bounds, name).lower);
        request.number(bounds.upper);
    }

    static void pairs(Request request, AttributeSetRegionSetPairList pairs, String name) throws Refusal {
        for (Object item : request.items(pairs, name)) {
            AttributeRegionAssociation pair = (AttributeRegionAssociation) request.given(item, "a member of " + name);
            request.handles(pair.ahset, "an ahset in " + name);
            request.handles(pair.rhset, "an rhset in " + name);
        }
    }
}
