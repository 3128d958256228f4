package dev.twinbook.ledger.writer;

import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.state.StateCheckpoint;
import dev.twinbook.ledger.state.StoredState;
import dev.twinbook.runtime.DamagedLogException;
import java.nio.file.Path;

/** Brings a writer's state up to its city's log. */
final class StateRecovery {
    private final String set;
    private final StoredState state;
    private final LogReader log;

    /** The latest checkpoint that this process has reached. It is kept when the state is dropped after a failed commit. */
    private StateCheckpoint furthest = StateCheckpoint.EMPTY;

    StateRecovery(String set, StoredState state, LogReader log) {
        this.set = set;
        this.state = state;
        this.log = log;
    }

    /** @param afterBatch runs between batches, as a long replay must not keep callers waiting */
    void catchUp(Runnable afterBatch) {
        noteFurthest();
        state.dropUncommitted();
        LogHead head = log.head(set);
        if (!isInLog(furthest.position(), head)) {
            requireNewGeneration(head);
            state.erase();
            furthest = StateCheckpoint.EMPTY;
        }
        Position reached =
                log.follow(set, state.checkpoint().position(), head.position().seq(), batch -> {
                    state.replay(batch, log.batchReader());
                    afterBatch.run();
                });
        if (!reached.equals(head.position())) {
            throw new DamagedLogException(
                    set,
                    reached.seq() + 1,
                    "its head is at seq " + head.position().seq());
        }
    }

    /** Swaps the state for one that was replayed elsewhere. It must then catch up. */
    void adopt(Path folder) {
        noteFurthest();
        LogHead head = log.head(set);
        if (!isInLog(furthest.position(), head)) {
            requireNewGeneration(head);
        }
        state.replaceWith(folder);
    }

    private void noteFurthest() {
        if (state.checkpoint().position().seq() >= furthest.position().seq()) {
            furthest = state.checkpoint();
        }
    }

    private boolean isInLog(Position position, LogHead head) {
        return position.equals(head.position()) || log.holds(set, position);
    }

    /** Only a restore or a lossy failover may take events back, and each starts a new generation. */
    private void requireNewGeneration(LogHead head) {
        if (head.generation() <= furthest.generation()) {
            throw new DamagedLogException(
                    set,
                    furthest.position().seq(),
                    "this node has seen events that PostgreSQL lacks. A backup city copies them back by itself. If none"
                            + " has them, bring back the newest database; or, to accept their loss, stop the node and remove its state folder");
        }
    }
}
