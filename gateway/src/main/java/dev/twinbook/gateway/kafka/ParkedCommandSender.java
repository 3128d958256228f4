package dev.twinbook.gateway.kafka;

import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends the parked commands of one backlog in order, without waiting for a Set that does not answer. */
final class ParkedCommandSender {
    private static final Duration PAUSE = Duration.ofMillis(200);
    private static final int MAX_PAGES_A_TURN = 4;

    private final RetryTopics topics;
    private final InFlightCommands.Sender sender;
    private final ReplyProducer outbox;
    private ParkedCommands backlog;
    private RetryTopics.@Nullable Page page;
    private @Nullable InFlightCommands sending;
    private boolean flowing;
    private MonotonicTime tryAgainAt = MonotonicTime.now();

    ParkedCommandSender(
            ParkedCommands backlog, RetryTopics topics, InFlightCommands.Sender sender, ReplyProducer outbox) {
        this.backlog = backlog;
        this.topics = topics;
        this.sender = sender;
        this.outbox = outbox;
    }

    ParkedCommands backlog() {
        return backlog;
    }

    void park(List<DecodedCommand> commands) {
        backlog = topics.park(backlog, commands);
    }

    boolean isEmpty() {
        return backlog.next() >= backlog.end();
    }

    /** A Set that answers is waited for; otherwise a steady flow of new commands would keep the backlog alive for ever. */
    void advance() {
        for (int pages = 0; pages < MAX_PAGES_A_TURN && !isEmpty(); pages++) {
            if (!finishPage()) {
                return;
            }
        }
    }

    private boolean finishPage() {
        if (page == null) {
            page = topics.read(backlog);
        }
        if (sending == null) {
            if (!tryAgainAt.hasPassed()) {
                return false;
            }
            sending = sender.send(page.commands());
        }
        if (!(flowing ? sending.awaitReplies() : sending.replies().isDone())) {
            return false;
        }
        List<DecodedCommand> left =
                outbox.answer(sending.commands(), sending.replies().join());
        sending = null;
        flowing = left.isEmpty();
        if (flowing) {
            backlog = backlog.from(page.end());
            page = null;
        } else {
            page = new RetryTopics.Page(left, page.end());
            tryAgainAt = MonotonicTime.in(PAUSE);
        }
        return flowing;
    }
}
