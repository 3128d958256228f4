package dev.twinbook.gateway.health;

import dev.twinbook.schemas.EnumNames;

/**
 * Something whose health is watched.
 *
 * @param name a line's is its channel's, a colon and its number
 */
public record Route(Kind kind, String name) {
    public enum Kind {
        SET,
        LINE,
        GATEWAY,
        CACHE,
        /** The connection to another city. */
        LINK
    }

    /** Such as {@code set:local}. */
    public String id() {
        return EnumNames.of(kind) + ":" + name;
    }

    /** Other kinds of route are only watched: callers choose their gateway, and a cache or link has its breaker. */
    public boolean canBeBlocked() {
        return kind == Kind.SET || kind == Kind.LINE;
    }

    /** Whether another one can take this one's traffic. */
    boolean isBackedBy(Route other) {
        return canBeBlocked()
                && kind == other.kind
                && !equals(other)
                && channel().equals(other.channel());
    }

    private String channel() {
        return kind == Kind.LINE ? name.substring(0, name.lastIndexOf(':')) : "";
    }
}
