package dev.twinbook.finance.settlement;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.rules.ApprovalPage;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.ledger.writer.FreshReader;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.event.Approval;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Reads and commands for one Set, many at a time. Calls block, and throw {@link UnavailableException} if it does not answer. */
public record SetBatches(CommandSender sender, FreshReader reader) {
    /** So few that payments do not wait long behind them. */
    static final int SIZE = 500;

    private static final Duration TIMEOUT = Duration.ofSeconds(15);
    private static final Duration PAUSE = Duration.ofMillis(200);

    public <T> Optional<T> read(String set, StateTable<T> table, String key) {
        return await(reader.read(set, table, key));
    }

    /** By key, those that exist. */
    public <T> Map<String, T> readAll(String set, StateTable<T> table, List<String> keys) {
        Map<String, T> found = new HashMap<>();
        // The first goes alone, so that a Set without a writer is asked only once.
        for (int from = 0, to = 1; from < keys.size(); from = to, to = Math.min(keys.size(), to + SIZE)) {
            Map<String, CompletableFuture<Optional<T>>> asked = new HashMap<>();
            keys.subList(from, to).forEach(key -> asked.put(key, reader.read(set, table, key)));
            asked.forEach((key, answer) -> await(answer).ifPresent(value -> found.put(key, value)));
        }
        return found;
    }

    /** All that wait in the Set. */
    List<Approval> approvals(String set) {
        List<Approval> all = new ArrayList<>();
        String after = "";
        while (true) {
            ApprovalPage page = read(set, StateTable.APPROVAL_PAGES, after).orElseThrow();
            all.addAll(page.approvals());
            if (!page.more()) {
                return all;
            }
            after = page.lastKey();
        }
    }

    private static <T> T await(CompletableFuture<T> answer) {
        try {
            return answer.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof UnavailableException unavailable ? unavailable : e;
        }
    }

    /** Decides commands in their order. No reply is {@code retry}. */
    public List<Reply> sendAll(Caller caller, List<Command> commands) {
        List<Reply> replies = new ArrayList<>();
        MonotonicTime progressed = MonotonicTime.now();
        while (replies.size() < commands.size()) {
            List<Reply> answered = sender.send(
                            caller, commands.subList(replies.size(), Math.min(commands.size(), replies.size() + SIZE)))
                    .join();
            List<Reply> decided = answered.stream()
                    .takeWhile(reply -> reply.status() != Status.RETRY)
                    .toList();
            replies.addAll(decided);
            if (!decided.isEmpty()) {
                progressed = MonotonicTime.now();
            } else if (progressed.isOlderThan(TIMEOUT)) {
                throw new UnavailableException(requireNonNull(answered.get(0).message()));
            } else {
                Waiting.sleep(PAUSE);
            }
        }
        return replies;
    }
}
