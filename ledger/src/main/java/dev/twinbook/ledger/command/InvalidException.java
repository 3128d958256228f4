package dev.twinbook.ledger.command;

/** A command or a name is malformed. The message names the field. */
public sealed class InvalidException extends Exception permits UnconfirmedSetException {
    private static final long serialVersionUID = 1L;

    private final String explanation;

    InvalidException(String explanation) {
        super(explanation, null, false, false);
        this.explanation = explanation;
    }

    public InvalidException(String field, String problem) {
        this(field + " " + problem);
    }

    @Override
    public String getMessage() {
        return explanation;
    }
}
