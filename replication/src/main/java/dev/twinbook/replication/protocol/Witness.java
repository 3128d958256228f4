package dev.twinbook.replication.protocol;

import java.util.Optional;

/** The third site's record of a Set. Each call is atomic, and one that throws may still take effect. */
public interface Witness {
    /** Empty if it has none, or was restored since: then no city may go solo until a writer has told it again. */
    Optional<WitnessRecord> read();

    /** Stores a record if the stored one is of its generation, has a lower epoch, and names no other city. */
    boolean grant(WitnessRecord witnessRecord);

    /** Stores a record unless the stored one is at least as new. */
    void record(WitnessRecord witnessRecord);
}
