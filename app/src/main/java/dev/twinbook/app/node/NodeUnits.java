package dev.twinbook.app.node;

import dev.twinbook.app.Failure;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.control.Units;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.schemas.event.Setting;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The units that a node works with: the stored ones as they change, or its configuration's while none are stored. */
final class NodeUnits {
    private record Current(Units units, boolean complete, List<String> conflicts) {}

    private final Units declared;
    private final Currencies currencies;
    private volatile Current current;
    private @Nullable Setting seen;

    NodeUnits(Units declared, ControlView view) {
        this.declared = declared;
        currencies = new Currencies(declared.assets());
        current = new Current(declared, false, List.of());
        view.onChange(() -> follow(view.setting(Units.KEY)));
    }

    private void follow(Setting setting) {
        if (!setting.equals(seen)) {
            seen = setting;
            Current next = Units.in(setting)
                    .map(stored -> new Current(stored, !stored.gainFrom(declared), stored.changedBy(declared)))
                    .orElseGet(() -> new Current(declared, false, List.of()));
            currencies.setAssets(next.units().scales());
            current = next;
        }
    }

    /** They gain an asset once it is stored, whichever node's configuration declared it. */
    Currencies currencies() {
        return currencies;
    }

    ZoneId zone() {
        return current.units().zone();
    }

    /** Whether {@link #store} would change nothing. */
    boolean areStored() {
        return current.complete();
    }

    void store(ControlWriter control, Caller caller) {
        declared.store(control, caller);
    }

    /** A node that started while the control Set had no writer may learn only later that other units were stored. */
    void requireNoConflict() {
        Failure.refuseIfAny(current.conflicts());
    }
}
