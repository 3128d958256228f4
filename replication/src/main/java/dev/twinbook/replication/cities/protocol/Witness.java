package dev.twinbook.replication.cities.protocol;

import java.util.Optional;

/** The third site's record of a Set. Each call is atomic, and one that throws may still take effect. */
public interface Witness {
    /** Empty if it has none, or was restored since: then no city may go solo until a writer has told it again. */
    Optional<Verdict> verdict();

    /** Stores a verdict if the stored one is of its generation, has a lower epoch, and names no other city. */
    boolean grant(Verdict verdict);

    /** Stores a verdict unless the stored one is as late. */
    void record(Verdict verdict);
}
