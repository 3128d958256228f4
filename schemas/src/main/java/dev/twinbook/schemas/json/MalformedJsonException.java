package dev.twinbook.schemas.json;

/** A whole document cannot be read, so none of its commands is taken. */
public final class MalformedJsonException extends Exception {
    private static final long serialVersionUID = 1L;

    private final boolean overLimit;

    MalformedJsonException(String message, boolean overLimit) {
        super(message, null, false, false);
        this.overLimit = overLimit;
    }

    /** Whether it holds too many commands, rather than bad syntax. */
    public boolean overLimit() {
        return overLimit;
    }
}
