package wshla;

/** The arithmetic in which the two standard time types differ. */
public final class TimeArithmetic {
    private TimeArithmetic() {
    }

    /** Turns -0.0 into 0.0, so that the two are one time. */
    public static double normalize(double value) {
        return value + 0.0;
    }

    public static long normalize(long value) {
        return value;
    }

    /** A step too small to change the value gives the next double, so that adding epsilon always advances time. */
    public static double sum(double value, double step) {
        double sum = value + step;
        if (sum != value || step == 0) {
            return sum;
        }
        return step > 0 ? Math.nextUp(value) : Math.nextDown(value);
    }

    /** The result is negative if it overflows. */
    public static long sum(long value, long step) {
        return value < 0 && step < 0 ? -1 : value + step;
    }
}
