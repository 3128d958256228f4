package dev.twinbook.runtime;

import org.jspecify.annotations.Nullable;

/** Something that is needed cannot be reached or used just now. It can be retried; a write may have happened. */
public class UnavailableException extends RuntimeException {
    private final String explanation;

    public UnavailableException(String explanation) {
        this(explanation, null);
    }

    public UnavailableException(String explanation, @Nullable Throwable cause) {
        super(explanation, cause);
        this.explanation = explanation;
    }

    @Override
    public String getMessage() {
        return explanation;
    }
}
