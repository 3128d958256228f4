package dev.twinbook.ledger.state;

/** A state's files are missing or unreadable. It can be made again from the log. */
public final class DamagedStateException extends RuntimeException {
    DamagedStateException(String problem) {
        super(problem);
    }
}
