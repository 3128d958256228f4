package dev.twinbook.runtime.watchdog;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A thread that the {@link Watchdog} looks after for as long as it runs. */
public final class WorkerThread extends Thread implements Worker {
    private final boolean vital;
    private final Runnable giveUp;
    private final AtomicLong rounds = new AtomicLong();
    private volatile @Nullable Connection connection;

    /**
     * @param work it must call {@link #progressed}, and go on after an interrupt
     * @param giveUp runs on the watchdog's thread, before this one is woken
     */
    public WorkerThread(String name, boolean vital, Runnable work, Runnable giveUp) {
        super(work, name);
        this.vital = vital;
        this.giveUp = giveUp;
    }

    /** Notes a round of the calling thread, if that is watched. */
    public static void progressed() {
        if (currentThread() instanceof WorkerThread worker) {
            worker.rounds.incrementAndGet();
        }
    }

    /** Notes the connection on which the calling thread may get stuck, since no interrupt ends a wait for a socket. */
    public static void uses(@Nullable Connection connection) {
        if (currentThread() instanceof WorkerThread worker) {
            worker.connection = connection;
        }
    }

    @Override
    public void run() {
        RUNNING.add(this);
        try {
            super.run();
        } finally {
            RUNNING.remove(this);
        }
    }

    @Override
    public String name() {
        return getName();
    }

    @Override
    public boolean isVital() {
        return vital;
    }

    @Override
    public long rounds() {
        return rounds.get();
    }

    @Override
    public List<Thread> threads() {
        return List.of(this);
    }

    /** The statement is not cancelled, as a cancelled append may report success. Its outcome is simply unknown. */
    @Override
    public void restart() {
        giveUp.run();
        Connection stuck = connection;
        interrupt();
        try {
            if (stuck != null) {
                stuck.abort(Runnable::run);
            }
        } catch (SQLException e) {
            LoggerFactory.getLogger(WorkerThread.class).debug("the connection was closed already", e);
        }
    }
}
