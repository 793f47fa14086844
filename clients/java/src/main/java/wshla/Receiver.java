package wshla;

/** Passes callbacks to a federate ambassador of one edition. */
public interface Receiver {
    /** Reads one callback's arguments, and runs it. The kind is its position in the catalogue. */
    void receive(int kind, Response arguments) throws Exception;

    /** The standard's name of a kind of callback. */
    String nameOf(int kind);
}
