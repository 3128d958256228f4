package dev.twinbook.schemas.event;

/** Who sent a command, and which city and interface owe its final reply. */
public record Origin(String token, String city, Via via) {
    public enum Via {
        HTTP,
        KAFKA,
        SYSTEM
    }
}
