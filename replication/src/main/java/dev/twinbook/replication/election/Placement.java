package dev.twinbook.replication.election;

import dev.twinbook.ledger.control.SetSpec;
import org.jspecify.annotations.Nullable;

/** A Set's cities. */
public final class Placement {
    private Placement() {}

    public static boolean isMember(SetSpec spec, String city) {
        return city.equals(spec.home()) || city.equals(spec.backup());
    }

    /** For an operator who has named another city. */
    public static String whereWritten(SetSpec spec) {
        return "the Set " + spec.name() + " can be written only in " + spec.home()
                + (spec.backup() == null ? ", as it has no backup city" : " or " + spec.backup());
    }

    /** The other of a Set's two cities; null if it has only one. */
    public static @Nullable String peerOf(SetSpec spec, String city) {
        return city.equals(spec.home()) ? spec.backup() : spec.home();
    }
}
