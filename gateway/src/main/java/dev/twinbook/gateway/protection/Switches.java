package dev.twinbook.gateway.protection;

import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.runtime.time.LedgerClock;
import dev.twinbook.schemas.EnumNames;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is not vital, and can be turned off: by an overloaded node for itself, or by an operator for every node. */
public final class Switches {
    public enum Feature {
        /** Calls of merchants' endpoints. They stay owed. */
        NOTIFICATIONS,
        REPORTS,
        /** Accounts' entries and orders' events. */
        HISTORY,
        /** The audits that run unasked. */
        AUDIT
    }

    public enum Mode {
        /** Off while the node is overloaded. */
        AUTO,
        ON,
        OFF
    }

    public record Status(
            Feature feature,
            boolean on,
            Mode mode,
            @Nullable String reason,
            @Nullable String by,
            @Nullable Instant since) {}

    private record Stored(
            Feature feature, Mode mode, @Nullable String reason, String by, Instant since) {}

    private static final String PREFIX = "switch.";

    private volatile BooleanSupplier strained = () -> false;
    private volatile Map<Feature, Stored> byHand = Map.of();

    public Switches(ControlView view) {
        view.onChange(() -> byHand =
                view.list(PREFIX, Stored.class).stream().collect(Collectors.toMap(Stored::feature, stored -> stored)));
    }

    /** The writers, whose notifications ask this, start before there is any load to measure. */
    public void follow(Overload overload) {
        strained = overload::isStrained;
    }

    public boolean isStrained() {
        return strained.getAsBoolean();
    }

    Mode modeOf(Feature feature) {
        Stored stored = byHand.get(feature);
        return stored == null ? Mode.AUTO : stored.mode();
    }

    public boolean isOff(Feature feature) {
        Mode mode = modeOf(feature);
        return mode == Mode.OFF || (mode == Mode.AUTO && isStrained());
    }

    /** It blocks until the control Set has it. */
    public static void set(ControlWriter control, Caller caller, Feature feature, Mode mode, @Nullable String reason) {
        Stored wanted = new Stored(feature, mode, reason, caller.origin().token(), LedgerClock.now());
        control.update(
                caller,
                PREFIX + EnumNames.of(feature),
                Stored.class,
                old -> mode == Mode.AUTO ? Optional.empty() : Optional.of(wanted));
    }

    public List<Status> statuses() {
        return Stream.of(Feature.values()).map(this::status).toList();
    }

    private Status status(Feature feature) {
        Stored stored = byHand.get(feature);
        boolean off = isOff(feature);
        return stored == null
                ? new Status(feature, !off, Mode.AUTO, off ? "this node is overloaded" : null, null, null)
                : new Status(feature, !off, stored.mode(), stored.reason(), stored.by(), stored.since());
    }
}
