package dev.twinbook.ledger.control;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.PutSetting;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.event.Digest;
import dev.twinbook.schemas.event.Setting;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Changes what the whole deployment shares. Its calls block, and throw {@link UnavailableException} in time. */
public final class ControlWriter {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Duration PAUSE = Duration.ofMillis(50);

    private final ControlView view;
    private final CommandSender sender;

    public ControlWriter(ControlView view, CommandSender sender) {
        this.view = view;
        this.sender = sender;
    }

    /**
     * Replaces a JSON value by a function of it, which runs again if someone else changes the value meanwhile. On return
     * the view shows the change.
     *
     * @param change gives the new value, or empty to remove it
     * @throws AwaitsApprovalException if the change needs an approval
     */
    public <T> Optional<T> update(Caller caller, String key, Class<T> type, UnaryOperator<Optional<T>> change) {
        return update(caller, key, type, null, change);
    }

    /** @param summary what the change means, for the activity list, where its values do not say */
    public <T> Optional<T> update(
            Caller caller,
            String key,
            Class<T> type,
            Act.@Nullable Summary summary,
            UnaryOperator<Optional<T>> change) {
        MonotonicTime deadline = MonotonicTime.in(TIMEOUT);
        while (true) {
            view.refresh();
            Setting current = view.setting(key);
            Optional<T> next = change.apply(Optional.ofNullable(current.value()).map(json -> Json.read(json, type)));
            String json = next.map(Json::write).orElse(null);
            if (Objects.equals(json, current.value())
                    || put(caller, new PutSetting(key, json, current.version()), summary, deadline)
                                    .status()
                            == Status.ACCEPTED) {
                return next;
            }
            pause(deadline, key + " keeps being changed by others");
        }
    }

    /** Sets a value whatever it was, and gives the seq at which {@link ControlView#valueAt} finds it for ever. */
    public long append(Caller caller, String key, String value) {
        return requireNonNull(set(caller, key, value).seq());
    }

    /** Sets a value whatever it was. The reply gives the seq and the generation in which it was stored. */
    public Reply set(Caller caller, String key, String value) {
        return put(caller, new PutSetting(key, value, null), null, MonotonicTime.in(TIMEOUT));
    }

    /** The reply is a rejection on a conflict of versions. */
    private Reply put(Caller caller, PutSetting put, Act.@Nullable Summary summary, MonotonicTime deadline) {
        Map<String, String> metadata = summary == null ? null : summary.asMetadata();
        // The id is remembered, so that a try with an unknown outcome is not mistaken for someone else's change.
        List<Command> command = List.of(
                new Command(Names.OWN + UUID.randomUUID(), Names.CONTROL_SET, Digest.OF_ID, null, metadata, put));
        Reply reply = sender.send(caller, command).join().get(0);
        while (reply.status() == Status.RETRY) {
            pause(deadline, requireNonNull(reply.message()));
            reply = sender.send(caller, command).join().get(0);
        }
        if (reply.status() == Status.PENDING) {
            throw new AwaitsApprovalException(reply);
        }
        awaitView(requireNonNull(reply.seq()), deadline);
        return reply;
    }

    /** Returns once the view shows the control Set's event with that seq. */
    public void awaitView(long seq) {
        awaitView(seq, MonotonicTime.in(TIMEOUT));
    }

    private void awaitView(long seq, MonotonicTime deadline) {
        for (view.refresh(); view.seq() < seq; view.refresh()) {
            pause(deadline, "this city's copy of the control Set is behind");
        }
    }

    private static void pause(MonotonicTime deadline, String why) {
        if (deadline.hasPassed()) {
            throw new UnavailableException(why);
        }
        LockSupport.parkNanos(PAUSE.toNanos());
    }
}
