package dev.twinbook.projections.past;

import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import java.time.Instant;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which events are wanted. Each part that is null or empty lets all through.
 *
 * @param account as {@code name@set}, like {@code order}
 * @param from inclusive
 * @param to exclusive
 */
public record EventFilter(
        @Nullable String account,
        @Nullable String order,
        @Nullable String command,
        Set<EventType> types,
        @Nullable Instant from,
        @Nullable Instant to) {

    /** False for most events that are not wanted, without decoding them. */
    Predicate<byte[]> quickTest() {
        return Stream.of(account, order, command)
                .filter(Objects::nonNull)
                .<Predicate<byte[]>>map(EventPrefilter::new)
                .findFirst()
                .orElse(event -> true);
    }

    boolean wants(Event event) {
        return (types.isEmpty() || types.contains(event.type()))
                && (from == null || !event.time().isBefore(from))
                && (to == null || event.time().isBefore(to))
                && (account == null
                        || event.accounts().stream()
                                .anyMatch(snapshot -> snapshot.account().equals(account)))
                && (order == null
                        || (event.order() != null && event.order().order().equals(order)))
                && (command == null
                        || event.command().equals(command)
                        || (event.cause() != null && event.cause().command().equals(command)));
    }
}
