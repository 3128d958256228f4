package dev.twinbook.runtime.time;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;

/**
 * The time of the books: of events, deadlines, days and expiries. It is the machine's time, except in the process of a
 * light sandbox, which may set it ahead. What is compared with another machine's clock, such as a signature's
 * timestamp or a lease, uses the machine's time instead.
 */
public final class LedgerClock {
    public static final InstantSource SOURCE = LedgerClock::now;

    private static volatile Duration lead = Duration.ZERO;

    private LedgerClock() {}

    public static Instant now() {
        return at(Instant.now());
    }

    /** In whole milliseconds, for a time that is stored. */
    public static Instant nowInMillis() {
        return now().truncatedTo(ChronoUnit.MILLIS);
    }

    public static LocalDate today(ZoneId zone) {
        return LocalDate.ofInstant(now(), zone);
    }

    /** The ledger's time at a moment of the machine's. */
    public static Instant at(Instant machineTime) {
        return machineTime.plus(lead);
    }

    /** Only a light sandbox may call this, as ArchitectureTest checks. */
    public static void setLead(Duration ahead) {
        lead = ahead.truncatedTo(ChronoUnit.MILLIS);
    }
}
