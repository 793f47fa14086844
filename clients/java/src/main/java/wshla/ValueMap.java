package wshla;

import java.io.Serializable;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Set;

/**
 * A map from handles to values, in the order of insertion. Each message has one, so it is a single array: that takes
 * less memory than a {@code LinkedHashMap}, and far less code for the JIT to compile.
 */
public abstract class ValueMap<K> extends AbstractMap<K, byte[]> implements Cloneable, Serializable {
    private static final long serialVersionUID = 1;
    /** A larger map has {@code positions}. */
    private static final int MAX_SCANNED = 16;

    /** Each key, followed by its value. */
    Object[] items;
    /** How many of the items are in use. */
    int length;
    /** Where each key is among the items, or null. */
    private HashMap<Object, Integer> positions;

    protected ValueMap(int capacity) {
        items = new Object[2 * capacity];
    }

    /** Takes an array with each key followed by its value. The keys must differ. */
    protected ValueMap(Object[] items) {
        this.items = items;
        length = items.length;
        if (length > 2 * MAX_SCANNED) {
            index();
        }
    }

    /** A copy of the keys and values in use, for a clone. */
    protected final Object[] copyOfItems() {
        return Arrays.copyOf(items, length);
    }

    private void index() {
        positions = new HashMap<>(length);
        for (int position = 0; position < length; position += 2) {
            positions.put(items[position], position);
        }
    }

    /** Gives -1 if the map lacks the key. */
    private int find(Object key) {
        if (positions != null) {
            return positions.getOrDefault(key, -1);
        }
        for (int position = 0; position < length; position += 2) {
            if (key == items[position] || key != null && key.equals(items[position])) {
                return position;
            }
        }
        return -1;
    }

    @Override
    public final int size() {
        return length / 2;
    }

    @Override
    public final boolean containsKey(Object key) {
        return find(key) >= 0;
    }

    @Override
    public final byte[] get(Object key) {
        int position = find(key);
        return position < 0 ? null : (byte[]) items[position + 1];
    }

    @Override
    public final byte[] put(K key, byte[] value) {
        int position = find(key);
        if (position < 0) {
            position = append(key);
        }
        byte[] old = (byte[]) items[position + 1];
        items[position + 1] = value;
        return old;
    }

    private int append(K key) {
        int position = length;
        if (position == items.length) {
            items = Arrays.copyOf(items, 2 * position + 2);
        }
        items[position] = key;
        length += 2;
        if (positions != null) {
            positions.put(key, position);
        } else if (length > 2 * MAX_SCANNED) {
            index();
        }
        return position;
    }

    @Override
    public final byte[] remove(Object key) {
        int position = find(key);
        if (position < 0) {
            return null;
        }
        byte[] old = (byte[]) items[position + 1];
        length -= 2;
        System.arraycopy(items, position + 2, items, position, length - position);
        Arrays.fill(items, length, length + 2, null);
        if (positions != null) {
            positions.remove(key);
            positions.replaceAll((other, place) -> place > position ? place - 2 : place);
        }
        return old;
    }

    @Override
    public final void clear() {
        Arrays.fill(items, 0, length, null);
        length = 0;
        positions = null;
    }

    @Override
    public final Set<Entry<K, byte[]>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return ValueMap.this.size();
            }

            @Override
            public Iterator<Entry<K, byte[]>> iterator() {
                return new Entries();
            }
        };
    }

    private final class Entries implements Iterator<Entry<K, byte[]>> {
        private int next;
        private int expectedLength = length;
        private boolean canRemove;

        @Override
        public boolean hasNext() {
            return next < expectedLength;
        }

        @Override
        public Entry<K, byte[]> next() {
            checkUnchanged();
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            next += 2;
            canRemove = true;
            return new Pair(next - 2);
        }

        @Override
        public void remove() {
            if (!canRemove) {
                throw new IllegalStateException("next has given no entry to remove");
            }
            checkUnchanged();
            next -= 2;
            ValueMap.this.remove(items[next]);
            expectedLength = length;
            canRemove = false;
        }

        private void checkUnchanged() {
            if (length != expectedLength) {
                throw new ConcurrentModificationException();
            }
        }
    }

    private final class Pair extends SimpleEntry<K, byte[]> {
        private static final long serialVersionUID = 1;

        @SuppressWarnings("unchecked")
        Pair(int position) {
            super((K) items[position], (byte[]) items[position + 1]);
        }

        @Override
        public byte[] setValue(byte[] value) {
            replace(getKey(), value);
            return super.setValue(value);
        }
    }
}
