package dev.twinbook.schemas.registry;

import org.jspecify.annotations.Nullable;

/** The registry cannot be reached, or refuses a call. Trying again later may succeed. */
public final class RegistryException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    RegistryException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
