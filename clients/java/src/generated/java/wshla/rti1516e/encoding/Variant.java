// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.*;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** A discriminant, and the alternative that it chooses. Decoding changes the discriminant's element in place. */
abstract class Variant<E extends DataElement, T extends DataElement> extends Composite<E> {
    /** Keyed by the discriminant's bytes, because its element may change later and need not implement equals. */
    private final Map<Object, Element<?>> alternatives = new HashMap<>();

    private Element<?> discriminant;

    Variant(T discriminant) {
        this.discriminant = ForeignElement.wrap(discriminant);
    }

    /** A null alternative says that this discriminant has none. */
    public void setVariant(T choice, DataElement alternative) {
        alternatives.put(key(choice), ForeignElement.wrap(alternative));
        partsChanged();
    }

    public void setDiscriminant(T choice) {
        int before = discriminantBoundary();
        discriminant = ForeignElement.wrap(choice);
        if (isBoundaryCached() && discriminantBoundary() != before) {
            invalidateBoundaries();
        }
    }

    @SuppressWarnings("unchecked")
    public final T getDiscriminant() {
        return discriminant == null ? null : (T) discriminant.unwrap();
    }

    public DataElement getValue() {
        Element<?> alternative = discriminant == null ? null : chosen();
        return alternative == null ? null : alternative.unwrap();
    }

    final Element<?> discriminant() {
        return required(discriminant);
    }

    final int discriminantBoundary() {
        return discriminant == null ? 1 : discriminant.getOctetBoundary();
    }

    /** The alternative of the current discriminant, or null. */
    Element<?> chosen() {
        return alternatives.get(key(discriminant));
    }

    /** Whether the current discriminant was given to {@link #setVariant}. */
    final boolean isListed() {
        return alternatives.containsKey(key(discriminant));
    }

    /** The largest boundary among the alternatives. */
    @Override
    final int findPartsBoundary() {
        int largest = 1;
        for (Element<?> alternative : alternatives.values()) {
            largest = Math.max(largest, alternative == null ? 1 : alternative.getOctetBoundary());
        }
        return largest;
    }

    /** A discriminant's bytes, as a number if they fit in one. */
    final Object key(DataElement choice) {
        if (choice instanceof Scalar) {
            return ((Scalar<?>) choice).encodedBits();
        }
        byte[] bytes = required(choice).toByteArray();
        return bytes.length > Long.BYTES ? ByteBuffer.wrap(bytes) : (Object) new BigInteger(1, bytes).longValue();
    }

    private <D> D required(D choice) {
        if (choice == null) {
            throw new EncoderException("the discriminant of " + name() + " is null");
        }
        return choice;
    }

    final void readDiscriminant(ByteWrapper source) throws DecoderException {
        if (discriminant == null) {
            throw new DecoderException("the discriminant of " + name() + " is null");
        }
        discriminant.read(source);
    }

    @Override
    final Object content() {
        if (discriminant == null) {
            return null;
        }
        Element<?> alternative = chosen();
        return Arrays.asList(getDiscriminant(), alternative == null ? null : alternative.unwrap());
    }
}
