package dev.twinbook.replication.protocol;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.runtime.UnavailableException;

/**
 * An open epoch. After any call throws, it is over.
 *
 * @param head the log's head when it was opened
 */
public record OpenEpoch(SetSites members, CommitMode mode, LogHead head) {
    /** Rule 7. */
    public void write(Batch batch) {
        require(batch.epoch() == head.epoch());
        if (mode == CommitMode.PAIRED) {
            require(members.peer().stage(batch));
        }
        require(commit(batch));
    }

    private boolean commit(Batch batch) {
        try {
            return members.own().commit(batch);
        } catch (UnavailableException e) {
            throw new CommitFailure(e);
        }
    }

    /** Rule 9: returns only if no later epoch had acknowledged anything when it was called. */
    public void confirm() {
        require(members.own().head(head.epoch()).isPresent());
        if (mode == CommitMode.PAIRED) {
            require(members.peer().head(head.epoch()).isPresent());
        }
    }

    /** What the witness should hold during this epoch. */
    public WitnessRecord witnessRecord() {
        return new WitnessRecord(head.generation(), head.epoch(), mode == CommitMode.PAIRED ? null : members.city());
    }

    /** Rule 5. It may be repeated, and arrive late. */
    public void tellWitness() {
        members.witness().record(witnessRecord());
    }

    static void require(boolean accepted) {
        if (!accepted) {
            throw fenced();
        }
    }

    public static UnavailableException fenced() {
        return new UnavailableException("another writer has taken over, or a database was replaced");
    }
}
