package dev.twinbook.replication.protocol;

import java.util.Optional;

/** The third site's record of a Set. Each call is atomic, and one that throws may still take effect. */
public interface Witness {
    /** Empty if it has none, or was restored since: then no city may go solo until a writer has told it again. */
    Optional<WitnessRecord> verdict();

    /** Stores a verdict if the stored one is of its generation, has a lower epoch, and names no other city. */
    boolean grant(WitnessRecord witnessRecord);

    /** Stores a verdict unless the stored one is as late. */
    void record(WitnessRecord witnessRecord);
}
