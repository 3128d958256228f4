package dev.twinbook.replication.protocol;

import java.util.Optional;

/**
 * An operator's choice of one copy, from which a Set goes on whatever the others hold. The steps are {@link #start},
 * {@link #fetch} from each copy that answers, and {@link #finish}. If one fails, the operator begins again.
 *
 * @param before the chosen copy, as it was seen before the start
 * @param generation above every one that a city or the witness has shown
 * @param epoch above every one that a city has shown
 */
public record LossAcceptance(Replica chosen, ReplicaState before, long generation, long epoch) {
    /** Ends the chosen copy's epoch. Nobody can write the new generation yet. */
    public void start() {
        OpenEpoch.require(chosen.startGeneration(generation, epoch));
    }

    /** Adds what another copy has, if it continues the chosen one. */
    public void fetch(Replica source, ReplicaState seen) {
        // What an earlier accepted loss gave up must not come back.
        if (seen.suspect() || seen.generation() < before.generation()) {
            return;
        }
        ReplicaState mine = chosen.state();
        if (mine.seq() == 0 || source.endOfBatchAt(mine.seq()).equals(Optional.of(mine.end()))) {
            // A later acceptance may have overtaken this one, and has then told its operator what is kept.
            while (mine.generation() == generation
                    && mine.seq() < seen.seq()
                    && CatchUp.step(source, seen, chosen, mine)) {
                mine = chosen.state();
            }
        }
    }

    /** @return the last seq that is kept */
    public long finish() {
        long kept = chosen.commitStaged(epoch)
                .orElseThrow(OpenEpoch::fenced)
                .position()
                .seq();
        OpenEpoch.require(chosen.makeAlone(epoch));
        return kept;
    }
}
