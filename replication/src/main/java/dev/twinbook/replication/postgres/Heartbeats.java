package dev.twinbook.replication.postgres;

import dev.twinbook.replication.election.OperatorMove;
import dev.twinbook.replication.protocol.CommitMode;
import dev.twinbook.runtime.database.Database;

/** Writes the heartbeats in a Set's row, from which nodes decide who should try to write. */
public final class Heartbeats {
    private final Database database;
    private final String set;
    private final String city;

    Heartbeats(Database database, String set, String city) {
        this.database = database;
        this.set = set;
        this.city = city;
    }

    /** @return false if the epoch is over */
    public boolean writing(long epoch, CommitMode mode) {
        return database.update(
                        "update ledger.heads set claimed_by = ?, mode = ?, heard_at = clock_timestamp()"
                                + PostgresCopy.FENCED,
                        city,
                        mode.name(),
                        set,
                        epoch)
                == 1;
    }

    public void ready() {
        database.update("update ledger.heads set ready_at = clock_timestamp() where set_name = ?", set);
    }

    public void reportDamage() {
        database.update("update ledger.heads set objected_at = clock_timestamp() where set_name = ?", set);
    }

    public void move(OperatorMove move) {
        database.update(
                "update ledger.heads set moved_to = ?, moved_turn = ? where set_name = ? and moved_turn < ?",
                move.city(),
                move.number(),
                set,
                move.number());
    }
}
