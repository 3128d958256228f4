package dev.twinbook.replication.cities;

import dev.twinbook.ledger.watch.Loop;
import dev.twinbook.replication.cities.postgres.Moment;
import dev.twinbook.replication.cities.turns.Contact;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps asking one database one question, so that no decision has to wait for a site that may be gone. */
final class Watch<T> implements AutoCloseable {
    private record Answer<T>(T value, Moment at, Moment steadySince) {}

    static final Duration SILENT_AFTER = Duration.ofSeconds(1);

    private final Moment started = Moment.now();
    private final Loop loop;
    private volatile @Nullable Answer<T> answer;

    Watch(String site, Duration pause, Supplier<T> question) {
        loop = new Loop("watch-" + site, pause, () -> note(question.get()));
        loop.start();
    }

    private void note(T value) {
        Answer<T> before = answer;
        Moment now = Moment.now();
        answer = new Answer<>(
                value, now, before == null || before.at().isOlderThan(SILENT_AFTER) ? now : before.steadySince());
    }

    Contact contact() {
        Answer<T> last = answer;
        if (last == null) {
            return new Contact(loop.problem() == null ? Contact.Kind.UNTRIED : Contact.Kind.SILENT, started.age());
        }
        return last.at().isOlderThan(SILENT_AFTER)
                ? new Contact(Contact.Kind.SILENT, last.at().age())
                : new Contact(Contact.Kind.HEARD, last.steadySince().age());
    }

    /** Empty while the site is silent. */
    Optional<T> current() {
        Answer<T> last = answer;
        return last == null || last.at().isOlderThan(SILENT_AFTER) ? Optional.empty() : Optional.of(last.value());
    }

    /** However old. */
    Optional<T> lastKnown() {
        return Optional.ofNullable(answer).map(Answer::value);
    }

    @Nullable
    String problem() {
        return loop.problem();
    }

    @Override
    public void close() {
        loop.stop();
    }
}
