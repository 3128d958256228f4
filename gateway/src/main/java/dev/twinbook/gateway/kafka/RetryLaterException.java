package dev.twinbook.gateway.kafka;

/** A record cannot be read just now, because its schema or its Set cannot be looked up. It is not at fault. */
final class RetryLaterException extends RuntimeException {
    RetryLaterException(Exception cause) {
        super(cause.getMessage(), cause, false, false);
    }
}
