package dev.twinbook.client;

/** A request that got no usable answer. A command's rejection is a {@link Reply}, never this. */
public final class TwinbookException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean temporary;

    private TwinbookException(String message, boolean temporary) {
        super(message);
        this.temporary = temporary;
    }

    static TwinbookException temporary(String message) {
        return new TwinbookException(message, true);
    }

    static TwinbookException refused(String message) {
        return new TwinbookException(message, false);
    }

    /**
     * If so, a command may or may not have been applied, and must be sent again with the same id. If not, the request
     * itself was refused, say for its token, and repeating it does not help.
     */
    public boolean isTemporary() {
        return temporary;
    }
}
