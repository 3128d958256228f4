package dev.twinbook.gateway.access;

/** Says why a token does not count. The message goes to the caller, so it never quotes the token. */
public final class RefusedTokenException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public RefusedTokenException(String why) {
        super(why, null, false, false);
    }
}
