package dev.twinbook.gateway.kafka;

/** A record's schema cannot be fetched just now. The record is not at fault. */
final class RegistryOutage extends RuntimeException {
    private static final long serialVersionUID = 1L;

    RegistryOutage(RuntimeException cause) {
        super(cause.getMessage(), cause, false, false);
    }
}
