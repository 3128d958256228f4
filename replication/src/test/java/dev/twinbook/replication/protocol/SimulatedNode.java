package dev.twinbook.replication.protocol;

import static dev.twinbook.replication.protocol.Promises.require;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.replication.election.ReplicaStatus;
import dev.twinbook.replication.election.RollbackDetector;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** A node that tries anything at any time, whoever holds a lease. */
final class SimulatedNode {
    private final SimulatedSites sites;
    private final String city;
    private final String peer;
    private Task task;
    private OpenEpoch openEpoch;
    private Position end;

    SimulatedNode(SimulatedSites sites, String city) {
        this.sites = sites;
        this.city = city;
        peer = SimulatedSites.other(city);
    }

    void crash() {
        task = null;
        openEpoch = null;
    }

    /** A database is stopped for longer than a lease. Only a writer in the other city that was not deposed may go on. */
    void loseDatabaseOf(String stopped) {
        if (task != null
                || city.equals(stopped)
                || (openEpoch != null && openEpoch.head().epoch() < sites.databases.get(stopped).epoch)) {
            crash();
        }
    }

    void step() {
        if (task == null) {
            int chance = sites.random.nextInt(10);
            task = openEpoch == null || chance == 0 ? open(sites.random.nextBoolean()) : chance < 4 ? read() : write();
        }
        Task.Outcome outcome = task.tryStep();
        if (outcome == Task.Outcome.FAILED) {
            crash();
        } else if (outcome == Task.Outcome.ENDED) {
            task = null;
        }
    }

    Task open(boolean wantsPair) {
        Map<Long, Long> before = sites.promises.lastSeqs();
        // A rollback is found only by those who can see the evidence. They then pair if they can, as elections do.
        boolean seesAll = sites.rolledBack != null;
        boolean looksAround = wantsPair || sites.random.nextBoolean() || sites.restored;
        boolean triesAlone =
                sites.variant.isAsync() || (sites.variant.acceptsLoss() && sites.databases.get(city).alone);
        return new Task(running -> {
            ReplicaState theirs = looksAround ? lookAround(running, seesAll) : null;
            ReplicaState suspect = theirs != null && theirs.suspect() ? theirs : null;
            SetSites members = sites.from(city, running);
            if (suspect != null && sites.weakness == Weakness.READMITTED_WITHOUT_OPENING_SOLO) {
                members.peer().readmit(suspect, members.own().state().epoch());
                suspect = null;
            }
            EpochOpener opener = new EpochOpener(members, epoch -> sites.epochAfter(epoch, running));
            OpenEpoch opened;
            if (wantsPair && sites.weakness == Weakness.PAIRING_DOES_NOT_COPY) {
                opened = pairWithoutCopying(members, theirs, running);
            } else if (wantsPair || (seesAll && suspect == null)) {
                opened = sites.variant.isAsync() ? opener.takeOverAsync(theirs) : opener.paired(theirs);
            } else if (triesAlone) {
                opened = opener.alone(sites.variant.isAsync() ? CommitMode.ASYNC : CommitMode.FORCED, suspect);
            } else {
                opened = opener.solo(suspect);
            }
            begin(opened);
            require(end.seq() >= before.getOrDefault(opened.head().generation(), 0L), Promises.LOST);
        });
    }

    /** @return the other city's copy */
    private ReplicaState lookAround(Task running, boolean asksWitness) {
        SetSites members = sites.from(city, running);
        if (sites.variant == Variant.SYNC || sites.variant == Variant.ASYNC) {
            return members.peer().state();
        }
        ReplicaStatus theirs = sites.copy(city, peer, running).status();
        ReplicaStatus own = sites.copy(city, city, running).status();
        WitnessRecord record = asksWitness && sites.weakness != Weakness.ROLLBACK_IS_NOT_CHECKED_AGAINST_THE_WITNESS
                ? members.witness().read().orElse(null)
                : null;
        if (sites.weakness == Weakness.ROLLBACK_IS_NOT_CHECKED_AGAINST_THE_PEER) {
            RollbackDetector.checkBoth(members, peer, own, null, record);
            RollbackDetector.checkBoth(
                    new SetSites(peer, /* own= */ members.peer(), /* peer= */ members.own(), members.witness()),
                    city,
                    theirs,
                    null,
                    record);
        } else {
            RollbackDetector.checkBoth(members, peer, own, theirs, record);
        }
        OpenEpoch.require(own.copy().generation() >= theirs.copy().generation());
        return theirs.copy();
    }

    private OpenEpoch pairWithoutCopying(SetSites members, ReplicaState theirs, Task running) {
        long epoch = sites.epochAfter(Math.max(members.own().state().epoch(), theirs.epoch()), running);
        OpenEpoch.require(members.own().claim(epoch).isPresent());
        OpenEpoch.require(members.peer().claim(epoch).isPresent());
        return new OpenEpoch(
                members, CommitMode.PAIRED, members.own().head(epoch).orElseThrow(OpenEpoch::fenced));
    }

    private void begin(OpenEpoch opened) {
        openEpoch = opened;
        end = opened.head().position();
        if (opened.mode() == CommitMode.PAIRED || opened.mode() == CommitMode.FORCED) {
            sites.background.add(new Task(later -> in(later, opened).tellWitness()));
        }
        if (opened.mode() == CommitMode.PAIRED && sites.variant == Variant.SYNC_WITH_ROLLBACKS) {
            sites.background.add(new Task(
                    later -> sites.copy(city, peer, later).writing(opened.head().epoch(), opened.mode())));
        }
    }

    Task write() {
        OpenEpoch current = openEpoch;
        byte[] event = ByteBuffer.allocate(Integer.BYTES).putInt(sites.unique()).array();
        Batch batch = Batch.seal(
                "s", current.head().generation(), current.head().epoch(), Instant.EPOCH, end, List.of(event));
        return new Task(running -> {
            in(running, current).write(batch);
            end = batch.end();
            sites.promises.acknowledged(batch, current.mode());
            if (current.mode() == CommitMode.PAIRED && sites.random.nextInt(4) == 0) {
                sites.background.add(
                        new Task(later -> sites.copy(city, peer, later).promote(batch.hash())));
            }
        });
    }

    private Task read() {
        long before = sites.promises.lastSeqs().getOrDefault(openEpoch.head().generation(), 0L);
        OpenEpoch current = sites.weakness == Weakness.READ_DOES_NOT_ASK_THE_PEER
                ? new OpenEpoch(openEpoch.members(), CommitMode.SOLO, openEpoch.head())
                : openEpoch;
        return new Task(running -> {
            in(running, current).confirm();
            require(end.seq() >= before, Promises.STALE);
        });
    }

    private OpenEpoch in(Task running, OpenEpoch opened) {
        return new OpenEpoch(sites.from(city, running), opened.mode(), opened.head());
    }
}
