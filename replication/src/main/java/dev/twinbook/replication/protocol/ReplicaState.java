package dev.twinbook.replication.protocol;

import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.Position;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one city's database holds of a Set.
 *
 * @param incarnation changes when the database is restored, promoted or made anew
 * @param suspect whether it may have lost what it once held; a copy that does not exist yet is suspect too
 * @param alone whether it may be written without asking another city or the witness
 * @param staged the hash of its staged batch
 * @param schemas the fingerprints of the schemas stored beside the log
 */
public record ReplicaState(
        String incarnation,
        boolean suspect,
        boolean alone,
        long epoch,
        long generation,
        Position end,
        @Nullable Hash staged,
        Set<Long> schemas) {

    public static ReplicaState missing(String incarnation, Set<Long> schemas) {
        return new ReplicaState(incarnation, true, false, 0, 1, Position.START, null, schemas);
    }

    /** Whether it was never claimed nor filled. */
    public boolean isBlank() {
        return epoch == 0 && end.seq() == 0;
    }

    public long seq() {
        return end.seq();
    }
}
