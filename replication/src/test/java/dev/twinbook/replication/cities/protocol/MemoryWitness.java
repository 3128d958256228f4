package dev.twinbook.replication.cities.protocol;

import java.util.Optional;

/** The witness's database, in memory. */
final class MemoryWitness implements Witness {
    private final Weakness weakness;
    private Verdict stored;

    MemoryWitness(Weakness weakness) {
        this.weakness = weakness;
    }

    @Override
    public Optional<Verdict> verdict() {
        return Optional.ofNullable(stored)
                .map(known -> weakness == Weakness.WITNESS_IGNORES_SOLE ? new Verdict(1, 0, null) : known);
    }

    @Override
    public boolean grant(Verdict wanted) {
        String sole = verdict().map(Verdict::sole).orElse(null);
        if (weakness == Weakness.WITNESS_IS_NOT_WRITTEN_WHEN_ALREADY_SOLE
                && wanted.sole().equals(sole)) {
            return true;
        }
        boolean granted =
                stored != null && stored.epoch() < wanted.epoch() && (sole == null || sole.equals(wanted.sole()));
        if (granted) {
            stored = wanted;
        }
        return granted;
    }

    @Override
    public void record(Verdict told) {
        if (stored == null || stored.isBefore(told) || weakness == Weakness.WITNESS_TAKES_A_LATE_RELEASE) {
            stored = told;
        }
    }
}
