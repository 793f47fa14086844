// `clients/generate` writes this file. Change clients/generator/java instead.
package wshla.rti1516_2025;

import hla.rti1516_2025.*;
import hla.rti1516_2025.encoding.ByteWrapper;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import wshla.ValueMap;

/** wshla's sets, maps and lists. They keep their items in the order of insertion. */
public final class Containers {
    private Containers() {
    }

    public static final class AttributeHandleSetImpl extends LinkedHashSet<AttributeHandle>
            implements AttributeHandleSet {
        private static final long serialVersionUID = 1L;

        AttributeHandleSetImpl() {
        }

        @Override
        public AttributeHandleSetImpl clone() {
            return (AttributeHandleSetImpl) super.clone();
        }
    }

    public static final class DimensionHandleSetImpl extends LinkedHashSet<DimensionHandle>
            implements DimensionHandleSet {
        private static final long serialVersionUID = 1L;

        DimensionHandleSetImpl() {
        }

        @Override
        public DimensionHandleSetImpl clone() {
            return (DimensionHandleSetImpl) super.clone();
        }
    }

    public static final class FederateHandleSetImpl extends LinkedHashSet<FederateHandle> implements FederateHandleSet {
        private static final long serialVersionUID = 1L;

        FederateHandleSetImpl() {
        }

        @Override
        public FederateHandleSetImpl clone() {
            return (FederateHandleSetImpl) super.clone();
        }
    }

    public static final class RegionHandleSetImpl extends LinkedHashSet<RegionHandle> implements RegionHandleSet {
        private static final long serialVersionUID = 1L;

        RegionHandleSetImpl() {
        }

        @Override
        public RegionHandleSetImpl clone() {
            return (RegionHandleSetImpl) super.clone();
        }
    }

    public static final class FederationExecutionInformationSetImpl
            extends LinkedHashSet<FederationExecutionInformation> implements FederationExecutionInformationSet {
        private static final long serialVersionUID = 1L;

        FederationExecutionInformationSetImpl() {
        }

        @Override
        public FederationExecutionInformationSetImpl clone() {
            return (FederationExecutionInformationSetImpl) super.clone();
        }
    }

    public static final class InteractionClassHandleSetImpl extends LinkedHashSet<InteractionClassHandle>
            implements InteractionClassHandleSet {
        private static final long serialVersionUID = 1L;

        InteractionClassHandleSetImpl() {
        }

        @Override
        public InteractionClassHandleSetImpl clone() {
            return (InteractionClassHandleSetImpl) super.clone();
        }
    }

    public static final class FederationExecutionMemberInformationSetImpl
            extends LinkedHashSet<FederationExecutionMemberInformation>
            implements FederationExecutionMemberInformationSet {
        private static final long serialVersionUID = 1L;

        FederationExecutionMemberInformationSetImpl() {
        }

        @Override
        public FederationExecutionMemberInformationSetImpl clone() {
            return (FederationExecutionMemberInformationSetImpl) super.clone();
        }
    }

    public static final class AttributeHandleValueMapImpl extends ValueMap<AttributeHandle>
            implements AttributeHandleValueMap {
        private static final long serialVersionUID = 1L;

        AttributeHandleValueMapImpl(int capacity) {
            super(capacity);
        }

        AttributeHandleValueMapImpl(Object[] items) {
            super(items);
        }

        @Override
        public AttributeHandleValueMapImpl clone() {
            return new AttributeHandleValueMapImpl(copyOfItems());
        }

        @Override
        public ByteWrapper getValueReference(AttributeHandle key) {
            return containsKey(key) ? getValueReference(key, new ByteWrapper()) : null;
        }

        @Override
        public ByteWrapper getValueReference(AttributeHandle key, ByteWrapper reused) {
            byte[] value = get(key);
            if (value == null) {
                return null;
            }
            reused.reassign(value, 0, value.length);
            return reused;
        }
    }

    public static final class ParameterHandleValueMapImpl extends ValueMap<ParameterHandle>
            implements ParameterHandleValueMap {
        private static final long serialVersionUID = 1L;

        ParameterHandleValueMapImpl(int capacity) {
            super(capacity);
        }

        ParameterHandleValueMapImpl(Object[] items) {
            super(items);
        }

        @Override
        public ParameterHandleValueMapImpl clone() {
            return new ParameterHandleValueMapImpl(copyOfItems());
        }

        @Override
        public ByteWrapper getValueReference(ParameterHandle key) {
            return containsKey(key) ? getValueReference(key, new ByteWrapper()) : null;
        }

        @Override
        public ByteWrapper getValueReference(ParameterHandle key, ByteWrapper reused) {
            byte[] value = get(key);
            if (value == null) {
                return null;
            }
            reused.reassign(value, 0, value.length);
            return reused;
        }
    }

    public static final class AttributeSetRegionSetPairListImpl extends ArrayList<AttributeRegionAssociation>
            implements AttributeSetRegionSetPairList {
        private static final long serialVersionUID = 1L;

        AttributeSetRegionSetPairListImpl(int capacity) {
            super(capacity);
        }

        @Override
        public AttributeSetRegionSetPairListImpl clone() {
            return (AttributeSetRegionSetPairListImpl) super.clone();
        }
    }
}
