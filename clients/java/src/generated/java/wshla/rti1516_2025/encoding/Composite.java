// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.util.concurrent.atomic.AtomicLong;

/**
 * An element with parts. It caches their largest boundary, which would otherwise be sought again at each level of
 * nesting.
 *
 * <p>A part does not know which elements hold it. So a change to a cached boundary, as when a record gains a field
 * after it was encoded, makes all caches stale at once. Changes of value never do, and other changes are rare.
 */
abstract class Composite<E extends DataElement> extends Element<E> {
    private static final int BOUNDARY_BITS = 4;
    private static final AtomicLong GENERATION = new AtomicLong(1);

    /** The generation, and the boundary in the lowest bits. One field, so that threads may encode at the same time. */
    private long cached;

    abstract int findPartsBoundary();

    final int partsBoundary() {
        long generation = GENERATION.get();
        long known = cached;
        if (known >>> BOUNDARY_BITS != generation) {
            known = generation << BOUNDARY_BITS | findPartsBoundary();
            cached = known;
        }
        return (int) known & (1 << BOUNDARY_BITS) - 1;
    }

    /** Whether this element's boundary is cached, and so may be in the cache of one that holds it. */
    final boolean isBoundaryCached() {
        return cached >>> BOUNDARY_BITS == GENERATION.get();
    }

    /** To be called when a part is removed or replaced. */
    final void partsChanged() {
        if (isBoundaryCached() && findPartsBoundary() != partsBoundary()) {
            invalidateBoundaries();
        }
    }

    static void invalidateBoundaries() {
        GENERATION.incrementAndGet();
    }
}
