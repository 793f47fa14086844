/** How often something has happened. Only callbacks change it. */
final class Counter {
    long value;

    static Counter[] array(int length) {
        Counter[] counters = new Counter[length];
        for (int i = 0; i < length; i++) {
            counters[i] = new Counter();
        }
        return counters;
    }
}
