package dev.twinbook.replication.cities;

import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.replication.cities.protocol.Copy;
import dev.twinbook.replication.cities.protocol.CopyState;
import dev.twinbook.replication.cities.protocol.Verdict;
import dev.twinbook.replication.cities.turns.Standing;
import org.jspecify.annotations.Nullable;

/**
 * Makes a city's copy suspect if it was put back from a plain copy of its files, which keeps PostgreSQL's identity. Pairing
 * with it would drop a staged batch that may have been acknowledged.
 *
 * @param seen may be older than the evidence, so nothing is changed on its word alone
 */
record Rollbacks(String city, Copy copy, CopyState seen) {
    void checkAgainst(@Nullable Verdict verdict) {
        if (verdict != null && !seen.suspect() && verdict.exposes(city, seen)) {
            distrustBelow(verdict.epoch());
        }
    }

    void checkAgainst(Standing other) {
        if (other.exposes(city, seen) && other.exposes(city, copy.state())) {
            distrustBelow(other.copy().epoch() + 1);
        }
    }

    private void distrustBelow(long epoch) {
        copy.distrustBelow(epoch);
        if (copy.state().suspect()) {
            throw new UnavailableException("the database of " + city + " is older than it is known to have been");
        }
    }
}
