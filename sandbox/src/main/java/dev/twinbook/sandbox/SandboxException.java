package dev.twinbook.sandbox;

/** A local server could not be set up. The message says which and why, and holds no secret. */
public final class SandboxException extends RuntimeException {
    public SandboxException(String message) {
        super(message);
    }

    public SandboxException(String message, Throwable cause) {
        super(message + ": " + cause, cause);
    }
}
