package dev.twinbook.replication.cities.turns;

import dev.twinbook.ledger.control.SetSpec;
import org.jspecify.annotations.Nullable;

/** A Set's cities. */
public final class Placement {
    private Placement() {}

    public static boolean isMember(SetSpec spec, String city) {
        return city.equals(spec.home()) || city.equals(spec.backup());
    }

    /** The other of a Set's two cities; null if it has only one. */
    public static @Nullable String peerOf(SetSpec spec, String city) {
        return city.equals(spec.home()) ? spec.backup() : spec.home();
    }
}
