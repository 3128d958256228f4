package dev.twinbook.ledger.control;

import dev.twinbook.ledger.rules.Caller;
import java.time.LocalDate;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** The last day of the latest closed month, as the control Set has it. Every writer copies it into its own Set's log. */
public record PeriodLock(LocalDate through) {
    private static final String KEY = "period-lock";

    /** The last closed day, kept in memory as the view changes. It is empty until a month is closed. */
    public static Supplier<Optional<LocalDate>> follow(ControlView view) {
        AtomicReference<Optional<LocalDate>> through = new AtomicReference<>(Optional.empty());
        view.onChange(() -> through.set(view.get(KEY, PeriodLock.class).map(PeriodLock::through)));
        return through::get;
    }

    /** Stores this lock, unless a later day is locked already. */
    public void store(ControlWriter control, Caller caller) {
        control.update(
                caller,
                KEY,
                PeriodLock.class,
                stored -> stored.filter(lock -> lock.through.isAfter(through)).or(() -> Optional.of(this)));
    }
}
