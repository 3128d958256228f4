package dev.twinbook.replication.protocol;

import dev.twinbook.replication.election.ReplicaStatus;

/** A copy, with the heartbeats from which rollbacks are found. */
interface SimulatedReplica extends Replica {
    ReplicaStatus status();

    /** Fenced. Says that the caller's city writes in this mode. */
    boolean writing(long epoch, CommitMode mode);
}
