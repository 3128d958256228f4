package dev.twinbook.app.config;

/** A password or token, which prints as stars. */
public record Secret(String value) {
    @Override
    public String toString() {
        return "***";
    }
}
