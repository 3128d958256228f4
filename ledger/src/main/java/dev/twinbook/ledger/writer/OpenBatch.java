package dev.twinbook.ledger.writer;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Head;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.rules.Banks;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Deadline;
import dev.twinbook.ledger.rules.Decision;
import dev.twinbook.ledger.rules.Fold;
import dev.twinbook.ledger.rules.Moment;
import dev.twinbook.ledger.rules.Outbox;
import dev.twinbook.ledger.rules.Rules;
import dev.twinbook.ledger.rules.Table;
import dev.twinbook.ledger.state.StoredState;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** The batch being filled. Each command is decided and applied at once, so that the next one sees it. */
final class OpenBatch {
    private static final int MAX_COMMANDS = 20_000;
    private static final int MAX_BYTES = 4 << 20;
    private static final int MAX_CHANGED_BYTES = 16 << 20;

    final List<byte[]> encoded = new ArrayList<>();
    final List<Event> stepEvents = new ArrayList<>();

    private final StoredState state;
    private final DeadlineTimer timer;
    private final String set;
    private final Head tenure;
    private final Position after;
    private final Instant time;
    private final long day;
    private final long changedBefore;
    private int commands;
    private int bytes;

    OpenBatch(StoredState state, DeadlineTimer timer, WriterSettings settings, Head tenure, Instant now) {
        this.state = state;
        this.changedBefore = state.changedBytes();
        this.timer = timer;
        this.set = settings.set();
        this.tenure = tenure;
        this.after = state.checkpoint().position();
        this.time = Instant.ofEpochMilli(
                Math.max(now.toEpochMilli(), state.checkpoint().time().toEpochMilli()));
        this.day = LocalDate.ofInstant(time, settings.zone()).toEpochDay();
    }

    boolean isFull() {
        return commands >= MAX_COMMANDS
                || bytes >= MAX_BYTES
                || state.changedBytes() - changedBefore >= MAX_CHANGED_BYTES;
    }

    /** Unless the batch is full afterwards, no deadline is left that a command or a read should see as passed. */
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

    /** Has the state read, all at once, the ids and new names that the next commands will look for. */
    void foresee(Collection<Submission> waiting) {
        Map<Table<?>, List<String>> keys = new HashMap<>();
        BiConsumer<Table<?>, String> read = (table, key) ->
                keys.computeIfAbsent(table, unused -> new ArrayList<>()).add(key);
        int room = MAX_COMMANDS - commands;
        for (Iterator<Submission> next = waiting.iterator(); next.hasNext() && room > 0; ) {
            List<Command> undecided = next.next().undecided();
            for (Command command : undecided.subList(0, Math.min(room, undecided.size()))) {
                if (command.digest() != null) {
                    read.accept(Table.RECEIPTS, command.id());
                }
                command.action().foresee(read);
            }
            room -= undecided.size();
        }
        keys.forEach(state::foresee);
    }

    Reply decide(Caller caller, Command command) {
        Moment moment = new Moment(set, tenure.generation(), after.seq() + encoded.size() + 1, time, day);
        Decision decision = Rules.decide(state, caller, command, moment);
        Event event = decision.event();
        commands++;
        if (event != null) {
            Fold.apply(state, event);
            timer.note(event);
            byte[] avro = Schemas.EVENTS.encode(event);
            encoded.add(avro);
            bytes += avro.length;
            if (!event.steps().isEmpty() || Outbox.isStirredBy(state, event)) {
                stepEvents.add(event);
                Command sequel = Banks.sequel(event);
                if (sequel != null) {
                    decide(caller, sequel);
                }
            }
        }
        return decision.reply();
    }

    Batch seal() {
        return Batch.seal(set, tenure.generation(), tenure.epoch(), time, after, encoded);
    }
}
