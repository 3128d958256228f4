package dev.twinbook.runtime;

/** A log is not what was committed. Trying again does not help; an operator must look. */
public final class DamagedLogException extends RuntimeException {
    public DamagedLogException(String set, long seq, String problem) {
        super("the log of Set " + set + " is damaged at seq " + seq + ": " + problem);
    }
}
