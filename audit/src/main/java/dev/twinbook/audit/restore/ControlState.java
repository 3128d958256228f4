package dev.twinbook.audit.restore;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.DecisionContext;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.PutSetting;
import dev.twinbook.ledger.rules.Rules;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.StateView;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.event.Setting;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The control Set's settings at one position of its log, and the batch by which a restore changes them. */
final class ControlState implements StateView {
    private final Map<String, Setting> settings = new HashMap<>();
    private final Position end;
    private Instant time = Instant.EPOCH;
    private boolean changedByUsers;

    ControlState(LogReader log, Position end) {
        this.end = end;
        log.follow(Names.CONTROL_SET, Position.START, end.seq(), batch -> {
            time = batch.time();
            for (Event event : log.batchReader().events(batch)) {
                changedByUsers |= event.origin().via() != Origin.Via.SYSTEM;
                if (event.setting() != null) {
                    settings.put(event.setting().key(), event.setting());
                }
            }
        });
    }

    boolean wasChangedByUsers() {
        return changedByUsers;
    }

    /** @param changes of different keys */
    Batch next(long generation, long epoch, Caller caller, Instant now, List<PutSetting> changes) {
        Instant at = Collections.max(List.of(time, now));
        List<byte[]> events = new ArrayList<>();
        for (PutSetting change : changes) {
            Command command = Command.repeatable(
                    Names.OWN + "restore." + generation + "." + change.key(), Names.CONTROL_SET, change);
            DecisionContext context =
                    new DecisionContext(Names.CONTROL_SET, generation, end.seq() + events.size() + 1, at, 0);
            events.add(Schemas.EVENTS.encode(
                    requireNonNull(Rules.decide(this, caller, command, context).event())));
        }
        return Batch.seal(Names.CONTROL_SET, generation, epoch, at, end, events);
    }

    @Override
    public <T> @Nullable T get(StateTable<T> table, String key) {
        return table == StateTable.SETTINGS ? table.type().cast(settings.get(key)) : null;
    }

    /** The control Set has no table that is scanned. */
    @Override
    public <T> List<T> scan(StateTable<T> table, String from, String to, int limit) {
        return List.of();
    }
}
