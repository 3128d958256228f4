package dev.twinbook.replication.protocol;

import java.util.Optional;

/** The witness's database, in memory. */
final class MemoryWitness implements Witness {
    private final Weakness weakness;
    private WitnessRecord stored;

    MemoryWitness(Weakness weakness) {
        this.weakness = weakness;
    }

    @Override
    public Optional<WitnessRecord> read() {
        return Optional.ofNullable(stored)
                .map(known -> weakness == Weakness.WITNESS_IGNORES_SOLE ? new WitnessRecord(1, 0, null) : known);
    }

    @Override
    public boolean grant(WitnessRecord wanted) {
        String sole = read().map(WitnessRecord::sole).orElse(null);
        if (weakness == Weakness.WITNESS_IS_NOT_WRITTEN_WHEN_ALREADY_SOLE
                && wanted.sole().equals(sole)) {
            return true;
        }
        boolean granted = stored != null
                && (stored.generation() == wanted.generation() || weakness == Weakness.WITNESS_GRANTS_IN_ANY_GENERATION)
                && stored.epoch() < wanted.epoch()
                && (sole == null || sole.equals(wanted.sole()));
        if (granted) {
            stored = wanted;
        }
        return granted;
    }

    @Override
    public void record(WitnessRecord told) {
        if (stored == null || stored.isBefore(told) || weakness == Weakness.WITNESS_TAKES_A_LATE_RELEASE) {
            stored = told;
        }
    }
}
