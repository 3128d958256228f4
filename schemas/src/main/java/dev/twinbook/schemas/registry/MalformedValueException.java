package dev.twinbook.schemas.registry;

/** A Kafka record's value holds no command that can be read, and never will. */
public final class MalformedValueException extends Exception {
    private static final long serialVersionUID = 1L;

    private final String explanation;

    MalformedValueException(String explanation) {
        super(explanation, null, false, false);
        this.explanation = explanation;
    }

    @Override
    public String getMessage() {
        return explanation;
    }
}
