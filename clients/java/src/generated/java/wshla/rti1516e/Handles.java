// `clients/generate` writes this file. Change clients/generator/java instead.
package wshla.rti1516e;

import hla.rti1516e.*;
import wshla.Handle;
import wshla.Refusal;

/** wshla's handles. */
public final class Handles {
    private Handles() {
    }

    static long decode(byte[] source, int offset) {
        try {
            return Handle.decode(source, offset);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    public static final class TransportationTypes implements TransportationTypeHandleFactory {
        private static final long serialVersionUID = 1L;

        TransportationTypes() {
        }

        @Override
        public TransportationTypeHandle decode(byte[] source, int offset) {
            return new TransportationTypeHandleImpl(Handles.decode(source, offset));
        }

        @Override
        public TransportationTypeHandle getHLAdefaultReliable() {
            return new TransportationTypeHandleImpl(Handle.transportation(true));
        }

        @Override
        public TransportationTypeHandle getHLAdefaultBestEffort() {
            return new TransportationTypeHandleImpl(Handle.transportation(false));
        }
    }

    public static final class AttributeHandleImpl extends Handle implements AttributeHandle {
        private static final long serialVersionUID = 1L;

        AttributeHandleImpl(long number) {
            super(number);
        }
    }

    public static final class DimensionHandleImpl extends Handle implements DimensionHandle {
        private static final long serialVersionUID = 1L;

        DimensionHandleImpl(long number) {
            super(number);
        }
    }

    public static final class FederateHandleImpl extends Handle implements FederateHandle {
        private static final long serialVersionUID = 1L;

        FederateHandleImpl(long number) {
            super(number);
        }
    }

    public static final class InteractionClassHandleImpl extends Handle implements InteractionClassHandle {
        private static final long serialVersionUID = 1L;

        InteractionClassHandleImpl(long number) {
            super(number);
        }
    }

    public static final class ObjectClassHandleImpl extends Handle implements ObjectClassHandle {
        private static final long serialVersionUID = 1L;

        ObjectClassHandleImpl(long number) {
            super(number);
        }
    }

    public static final class ObjectInstanceHandleImpl extends Handle implements ObjectInstanceHandle {
        private static final long serialVersionUID = 1L;

        ObjectInstanceHandleImpl(long number) {
            super(number);
        }
    }

    public static final class ParameterHandleImpl extends Handle implements ParameterHandle {
        private static final long serialVersionUID = 1L;

        ParameterHandleImpl(long number) {
            super(number);
        }
    }

    public static final class RegionHandleImpl extends Handle implements RegionHandle {
        private static final long serialVersionUID = 1L;

        RegionHandleImpl(long number) {
            super(number);
        }
    }

    public static final class TransportationTypeHandleImpl extends Handle implements TransportationTypeHandle {
        private static final long serialVersionUID = 1L;

        TransportationTypeHandleImpl(long number) {
            super(number);
        }
    }

    public static final class MessageRetractionHandleImpl extends Handle implements MessageRetractionHandle {
        private static final long serialVersionUID = 1L;

        MessageRetractionHandleImpl(long number) {
            super(number);
        }
    }
}
