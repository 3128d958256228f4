package dev.twinbook.replication.projection;

import dev.twinbook.ledger.writer.WriterWork;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/**
 * Says when payments alone fill the machine. The relay and the projections then wait, and catch up afterwards in large,
 * cheap steps. That is for a burst: once it has used up its allowance, all work shares the processors again.
 */
public final class Rush implements BooleanSupplier {
    /** How often {@link #observe} is to be called. */
    public static final Duration TICK = Duration.ofMillis(200);

    private static final long ALLOWANCE_TICKS = Duration.ofSeconds(30).dividedBy(TICK);
    /** For when payments are being refused, and so need the processors most. */
    private static final long RESERVE_TICKS = Duration.ofMinutes(2).dividedBy(TICK);

    private static final long READER_TICKS = Duration.ofSeconds(5).dividedBy(TICK);
    private static final int TICKS_TO_START = 3;
    private static final int TICKS_TO_END = 2;
    private static final double FULL_PROCESSORS = 0.7;
    private static final double BUSY_WRITERS = 0.3;

    /** A writer that waits for another city is always busy, whatever the load. */
    private static final double DECIDING_WRITERS = 0.03;

    /** Under a light load a writer is often busy too, but no queue forms while it commits. */
    private static final int QUEUED_REQUESTS = 8;

    private static final int QUEUED_EVENTS = 500;

    private WriterWork before = WriterWork.NONE;
    private int ticksAgainst;
    private boolean full;
    private long allowance = ALLOWANCE_TICKS;
    private long reserve = RESERVE_TICKS;
    private final AtomicLong readerTicks = new AtomicLong();
    private volatile boolean on;

    /**
     * @param processorLoad the whole machine's since the last call, from 0 to 1
     * @param overloaded whether more is offered than the node can take
     */
    public void observe(WriterWork total, double processorLoad, boolean overloaded) {
        WriterWork work = total.since(before);
        before = total;
        boolean fullNow = processorLoad >= FULL_PROCESSORS
                && work.busyNanos() >= BUSY_WRITERS * TICK.toNanos()
                && work.decidingNanos() >= DECIDING_WRITERS * TICK.toNanos()
                && (work.requests() >= QUEUED_REQUESTS * work.batches()
                        || work.events() >= QUEUED_EVENTS * work.batches());
        ticksAgainst = fullNow == full ? 0 : ticksAgainst + 1;
        if (ticksAgainst == (full ? TICKS_TO_END : TICKS_TO_START)) {
            full = fullNow;
            ticksAgainst = 0;
        }
        if (readerTicks.getAndUpdate(ticks -> Math.max(0, ticks - 1)) > 0) {
            on = false;
            return;
        }
        if (full && overloaded && reserve > 0) {
            reserve--;
            on = true;
            return;
        }
        reserve = full ? reserve : Math.min(RESERVE_TICKS, reserve + 1);
        on = full && allowance > 0;
        allowance = full ? Math.max(0, allowance - 1) : Math.min(ALLOWANCE_TICKS, allowance + 1);
    }

    /** Someone needs what the stores lack, so they stop giving way for a while. Any thread may call this. */
    public void readerWaits() {
        readerTicks.set(READER_TICKS);
    }

    @Override
    public boolean getAsBoolean() {
        return on;
    }
}
