package dev.twinbook.admin.setaside;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.replication.failover.LostCommands;
import dev.twinbook.replication.failover.SetAsideTail;
import dev.twinbook.replication.failover.TailSurvey;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.saga.StepRestorer;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.json.CommandJson;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Sends a set-aside tail again from inside a node, or tries it in a dry run. One is used once, and its calls block. */
final class TailResubmitter {
    /**
     * Each command counts once.
     *
     * @param moved by the accepted and pending ones, as they were first booked
     * @param already accepted earlier, by another resubmission or a client's retry
     * @param rejected rejected now, but not the first time
     * @param rejections the first of those
     * @param untried those beyond what one dry run takes
     * @param unread the cities that were left out, with the reason
     */
    record Result(
            long accepted,
            List<Money> moved,
            long already,
            long pending,
            long rejected,
            List<Reply> rejections,
            long untried,
            List<String> unread) {}

    record Money(BigInteger amount, String currency, int scale) {}

    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final int MAX_LISTED = 100;

    private final LedgerAccess books;
    private final SetAsideTail tail;
    private final Caller caller;
    private final Progress progress;
    private final TailSurvey survey;
    private final LostCommands commands;
    private final List<Reply> rejections = new ArrayList<>();
    private final Map<String, BigInteger> moved = new TreeMap<>();

    /** By a batch's id, the entries of its members, until the batch is counted. */
    private final Map<String, List<Entry>> memberEntries = new HashMap<>();

    private long accepted;
    private long already;
    private long pending;
    private long rejected;
    private long untried;
    private int inDryRun;

    TailResubmitter(LedgerAccess books, SetAsideTail tail, Caller caller, Progress progress) {
        this.books = books;
        this.tail = tail;
        this.caller = caller;
        this.progress = progress;
        survey = tail.survey();
        commands = new LostCommands(books.sets(), books.currencies());
    }

    Result resubmit() {
        try {
            tail.forEachBatch(batch -> survey.runsOf(batch).forEach(run -> send(commandsOf(run))));
        } catch (Unfinished e) {
            throw new UnavailableException(String.valueOf(e.getMessage()), e);
        }
        return result();
    }

    /** The commands go in one call, so that each sees the earlier ones. */
    Result dryRun() {
        List<StepRestorer.Lost> first = new ArrayList<>();
        tail.forEachBatch(batch -> survey.runsOf(batch).forEach(run -> {
            for (StepRestorer.Lost lost : commandsOf(run)) {
                inDryRun += untried == 0 ? Command.count(List.of(lost.command())) : 0;
                if (inDryRun <= CommandJson.MAX_COMMANDS) {
                    first.add(lost);
                } else {
                    untried++;
                }
            }
        }));
        if (!first.isEmpty()) {
            List<Reply> replies = books.router()
                    .send(
                            caller.inDryRun(),
                            first.stream().map(StepRestorer.Lost::command).toList())
                    .join();
            for (Reply reply : replies) {
                if (reply.status() == Status.RETRY) {
                    throw new UnavailableException("the dry run has no answer: " + reply.message());
                }
            }
            count(first, replies);
        }
        return result();
    }

    private List<StepRestorer.Lost> commandsOf(List<Event> events) {
        progress.at("resubmitting", accepted + already + pending + rejected, 0);
        return events.stream().flatMap(event -> commandOf(event).stream()).toList();
    }

    private Optional<StepRestorer.Lost> commandOf(Event event) {
        if (event.ofBatchMember() && untried == 0) {
            memberEntries
                    .computeIfAbsent(requireNonNull(event.batch()).id(), id -> new ArrayList<>())
                    .addAll(event.entries());
        }
        if (TailSurvey.isRestored(event)) {
            return Optional.of(StepRestorer.Lost.of(event, survey.settlement(event)));
        }
        try {
            return commands.of(event)
                    .map(json ->
                            new StepRestorer.Lost(event, books.commandReader().readFields(json)));
        } catch (IllegalArgumentException e) {
            count(
                    event,
                    Reply.refused(event.command(), event.set(), Reason.INVALID, String.valueOf(e.getMessage())),
                    false);
            return Optional.empty();
        }
    }

    /** Not an {@link UnavailableException}, which the tail would take for a city that does not answer. */
    private static final class Unfinished extends RuntimeException {
        Unfinished(long seq) {
            super("the commands from seq %d on still wait for a Set after %d s; it is safe to resubmit again"
                    .formatted(seq, TIMEOUT.toSeconds()));
        }
    }

    private void send(List<StepRestorer.Lost> run) {
        if (run.isEmpty()) {
            return;
        }
        StepRestorer restorer = new StepRestorer(books.router(), books.router());
        MonotonicTime deadline = MonotonicTime.in(TIMEOUT);
        StepRestorer.Result first = restorer.restore(caller, run).join();
        StepRestorer.Result last = first;
        while (!last.finished()) {
            if (deadline.hasPassed()) {
                throw new Unfinished(run.get(0).event().seq());
            }
            Waiting.pause(PAUSE, progress);
            last = restorer.restore(caller, run).join();
        }
        for (int i = 0; i < run.size(); i++) {
            count(
                    run.get(i).event(),
                    last.replies().get(i),
                    first.replies().get(i).duplicate());
        }
    }

    private void count(List<StepRestorer.Lost> sent, List<Reply> replies) {
        for (int i = 0; i < sent.size(); i++) {
            count(sent.get(i).event(), replies.get(i), replies.get(i).duplicate());
        }
    }

    /** @param wasKnown whether the ledger had the command before this resubmission */
    private void count(Event event, Reply reply, boolean wasKnown) {
        List<Entry> members = requireNonNullElse(memberEntries.remove(event.command()), List.of());
        if (!TailSurvey.isSomeonesCommand(event)) {
            return;
        }
        if (!wasKnown && reply.status() != Status.REJECTED) {
            Stream.concat(members.stream(), event.entries().stream())
                    .filter(entry -> entry.amount() > 0)
                    .forEach(entry ->
                            moved.merge(entry.currency(), BigInteger.valueOf(entry.amount()), BigInteger::add));
        }
        if (reply.status() == Status.PENDING) {
            pending++;
        } else if (reply.status() == Status.ACCEPTED) {
            already += wasKnown ? 1 : 0;
            accepted += wasKnown ? 0 : 1;
        } else if (!survey.wasRejected(event) && rejected++ < MAX_LISTED) {
            rejections.add(reply);
        }
    }

    private Result result() {
        List<Money> sums = moved.entrySet().stream()
                .map(sum -> new Money(
                        sum.getValue(), sum.getKey(), books.currencies().scale(sum.getKey())))
                .toList();
        return new Result(accepted, sums, already, pending, rejected, rejections, untried, tail.unread());
    }
}
