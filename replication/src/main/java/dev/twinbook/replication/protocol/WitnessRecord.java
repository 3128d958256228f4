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
    public boolean vouchesFor(String city, ReplicaState copy) {
        return generation == copy.generation() && (sole == null || sole.equals(city));
    }

    /** A copy that is vouched for has had this epoch. One put back from a plain copy of its files shows only so. */
    public boolean exposes(String city, ReplicaState copy) {
        return vouchesFor(city, copy) && copy.epoch() < epoch;
    }

    public boolean isBefore(WitnessRecord other) {
        return generation != other.generation ? generation < other.generation : epoch < other.epoch;
    }
}
