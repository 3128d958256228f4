package dev.twinbook.replication.protocol;

import org.jspecify.annotations.Nullable;

/**
 * What the witness holds of a Set.
 *
 * @param sole the only city that has every acknowledged batch; null if both do
 */
public record WitnessRecord(
        long generation, long epoch, @Nullable String sole) {
    /** Whether a copy that is in this generation has everything, unless it was rolled back. */
    public boolean confirmsComplete(String city, ReplicaState copy) {
        return generation == copy.generation() && (sole == null || sole.equals(city));
    }

    /** Whether the copy's epoch is below one that it is known to have had, as after its files were put back. */
    public boolean showsRollbackOf(String city, ReplicaState copy) {
        return confirmsComplete(city, copy) && copy.epoch() < epoch;
    }

    public boolean isBefore(WitnessRecord other) {
        return generation != other.generation ? generation < other.generation : epoch < other.epoch;
    }
}
