// clients/generate writes this file from clients/generator/java_values.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.ByteWrapper;
import hla.rti1516_2025.encoding.DataElement;
import hla.rti1516_2025.encoding.DecoderException;
import hla.rti1516_2025.encoding.EncoderException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** A discriminant, and the alternative that it chooses. Decoding changes the discriminant's element in place. */
abstract class Variant<E extends DataElement, T extends DataElement> extends Element<E> {
    /** Keyed by the discriminant's bytes, because its element may change later and need not implement equals. */
    final Map<ByteBuffer, DataElement> alternatives = new HashMap<>();

    private T discriminant;

    Variant(T discriminant) {
        this.discriminant = discriminant;
    }

    /** A null alternative says that this discriminant has none. */
    public E setVariant(T choice, DataElement alternative) {
        alternatives.put(key(choice), alternative);
        return self();
    }

    public E setDiscriminant(T choice) {
        discriminant = choice;
        return self();
    }

    public final T getDiscriminant() {
        return discriminant;
    }

    public DataElement getValue() {
        if (!alternatives.containsKey(key(discriminant))) {
            throw new EncoderException(name() + " has no alternative for " + discriminant);
        }
        return chosen();
    }

    /** The alternative of the current discriminant, or null. */
    DataElement chosen() {
        return alternatives.get(key(discriminant));
    }

    final ByteBuffer key(T choice) {
        return ByteBuffer.wrap(required(choice).toByteArray());
    }

    final T required(T choice) {
        if (choice == null) {
            throw new EncoderException("the discriminant of " + name() + " is null");
        }
        return choice;
    }

    final void readDiscriminant(ByteWrapper source) throws DecoderException {
        if (discriminant == null) {
            throw new DecoderException("the discriminant of " + name() + " is null");
        }
        Parts.read(source, discriminant);
    }

    @Override
    final Object content() {
        return discriminant == null ? null : Arrays.asList(discriminant, chosen());
    }
}
