package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.EventType;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The endpoints that are told of one payee's events. */
public record Subscribers(List<Subscribers.Subscription> feeds) {
    /**
     * One endpoint's notices, which are numbered from 1 to {@code count}.
     *
     * @param types as they were when it was added, so that a new type makes no replay owe more
     */
    public record Subscription(String endpoint, List<EventType> types, long count) {}

    static final Subscribers NONE = new Subscribers(List.of());

    static Subscribers of(StateView state, String payee) {
        return Objects.requireNonNullElse(state.get(StateTable.SUBSCRIBERS, payee), NONE);
    }

    public Optional<Subscription> feed(String endpoint) {
        return feeds.stream().filter(feed -> feed.endpoint().equals(endpoint)).findFirst();
    }

    Subscribers with(Subscription feed) {
        return new Subscribers(Stream.concat(without(feed.endpoint()).feeds.stream(), Stream.of(feed))
                .toList());
    }

    Subscribers without(String endpoint) {
        return new Subscribers(
                feeds.stream().filter(feed -> !feed.endpoint().equals(endpoint)).toList());
    }
}
