// `clients/generate` writes this file. Change clients/generator/java instead.
package wshla.rti1516e;

import hla.rti1516e.*;
import hla.rti1516e.encoding.ByteWrapper;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;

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

    public static final class AttributeHandleValueMapImpl extends LinkedHashMap<AttributeHandle, byte[]>
            implements AttributeHandleValueMap {
        private static final long serialVersionUID = 1L;

        AttributeHandleValueMapImpl(int capacity) {
            super(capacity);
        }

        @Override
        public AttributeHandleValueMapImpl clone() {
            return (AttributeHandleValueMapImpl) super.clone();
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

    public static final class ParameterHandleValueMapImpl extends LinkedHashMap<ParameterHandle, byte[]>
            implements ParameterHandleValueMap {
        private static final long serialVersionUID = 1L;

        ParameterHandleValueMapImpl(int capacity) {
            super(capacity);
        }

        @Override
        public ParameterHandleValueMapImpl clone() {
            return (ParameterHandleValueMapImpl) super.clone();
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
