package dev.twinbook.ledger.writer;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.rules.ApprovalPolicy;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Deadline;
import dev.twinbook.ledger.rules.DecisionContext;
import dev.twinbook.ledger.rules.DraftState;
import dev.twinbook.ledger.rules.EventTotals;
import dev.twinbook.ledger.rules.Rules;
import dev.twinbook.ledger.rules.State;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.state.StoredState;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.reply.Effect;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;

/** The batch being filled. Each command is decided and applied at once, so that the next one sees it. */
final class OpenBatch {
    private static final int MAX_COMMANDS = 20_000;
    private static final int MAX_BYTES = 4 << 20;
    private static final int MAX_CHANGED_BYTES = 16 << 20;
    /** A rejection stores few bytes however much work it took, and too long a batch looks like a stuck writer. */
    private static final int MAX_REJECTED = 1_000;

    final List<byte[]> encoded = new ArrayList<>();
    final List<Event> followUps = new ArrayList<>();

    private final StoredState state;
    private final DeadlineTimer timer;
    private final String set;
    private final LogHead head;
    private final Position after;
    private final Instant time;
    private final long day;
    private final ZoneId zone;
    private final ApprovalPolicy approvals;
    private final long changedBefore;
    private int commands;
    private int rejected;
    private int bytes;

    OpenBatch(StoredState state, DeadlineTimer timer, WriterSettings settings, LogHead head, Instant now) {
        this.state = state;
        this.changedBefore = state.changedBytes();
        this.timer = timer;
        this.set = settings.set();
        this.head = head;
        this.after = state.checkpoint().position();
        this.time = Instant.ofEpochMilli(
                Math.max(now.toEpochMilli(), state.checkpoint().time().toEpochMilli()));
        this.zone = settings.zone();
        this.approvals = settings.approvals().get();
        this.day = LocalDate.ofInstant(time, zone).toEpochDay();
    }

    boolean isFull() {
        return commands >= MAX_COMMANDS
                || rejected >= MAX_REJECTED
                || bytes >= MAX_BYTES
                || state.changedBytes() - changedBefore >= MAX_CHANGED_BYTES;
    }

    /** Decides the deadlines that are due. Some may be left only if the batch becomes full. */
    void passDeadlines(Caller system) {
        for (List<Deadline> due = timer.due(time); !due.isEmpty(); due = timer.due(time)) {
            for (Deadline deadline : due) {
                if (isFull()) {
                    return;
                }
                Reply reply = decide(system, deadline.command());
                if (reply.status() == Status.REJECTED) {
                    throw new IllegalStateException(deadline + " could not pass: " + reply.message());
                }
            }
        }
    }

    /** Loads in one read the keys that the waiting commands will look for. */
    void prefetch(Collection<QueuedCommands> waiting) {
        Map<StateTable<?>, List<String>> keys = new HashMap<>();
        BiConsumer<StateTable<?>, String> read = (table, key) ->
                keys.computeIfAbsent(table, unused -> new ArrayList<>()).add(key);
        int room = MAX_COMMANDS - commands;
        for (Iterator<QueuedCommands> next = waiting.iterator(); next.hasNext() && room > 0; ) {
            List<Command> undecided = next.next().undecided();
            for (int i = 0; i < undecided.size() && room > 0; i++) {
                Rules.prefetch(undecided.get(i), read);
                room -= undecided.get(i).count();
            }
        }
        keys.forEach(state::prefetch);
    }

    Reply decide(Caller caller, Command command) {
        commands += command.count();
        Reply reply = Rules.execute(state, caller, command, nextContext(), this::add);
        if (reply.status() == Status.REJECTED) {
            rejected += 1 + membersInVain(reply);
        }
        return reply;
    }

    /** The members that a rejected batch decided before the one that failed. */
    private static int membersInVain(Reply reply) {
        return reply.duplicate() ? 0 : Objects.requireNonNullElse(reply.index(), 0);
    }

    /**
     * Decides all of a dry run at once, on a draft that is thrown away. Its replies rest on this batch's earlier commands, so
     * they too must wait for the commit.
     */
    void dryRun(QueuedCommands submission) {
        commands += Command.count(submission.commands);
        State draft = new DraftState(state);
        DecisionContext first = nextContext();
        List<Effect> effects = new ArrayList<>();
        EventTotals totals = EventTotals.ofDryRun();
        int inVain = 0;
        for (Command command : submission.commands) {
            String passed = inVain > MAX_REJECTED
                    ? "decide at most " + MAX_REJECTED + " members of batches that are then rejected"
                    : totals.passedLimit();
            if (passed != null) {
                String why = "it was not tried, as a dry run may " + passed + "; send fewer commands at once";
                submission.decided(Reply.refused(command.id(), set, Reason.INVALID, why));
                continue;
            }
            Reply reply = Rules.execute(draft, submission.caller, command, first.after(effects.size()), event -> {
                totals.add(event);
                effects.add(event.effect());
            });
            inVain += membersInVain(reply);
            // The effects of a long array would swell the answer between nodes.
            submission.decided(submission.commands.size() == 1 ? reply.withEffects(effects) : reply);
        }
    }

    private DecisionContext nextContext() {
        return new DecisionContext(
                set, head.generation(), after.seq() + encoded.size() + 1, time, day, zone, approvals);
    }

    private void add(Event event) {
        timer.note(event);
        byte[] avro = Schemas.EVENTS.encode(event);
        encoded.add(avro);
        bytes += avro.length;
        if (Rules.needsFollowUp(state, event)) {
            followUps.add(event);
        }
    }

    Batch seal() {
        return Batch.seal(set, head.generation(), head.epoch(), time, after, encoded);
    }
}
