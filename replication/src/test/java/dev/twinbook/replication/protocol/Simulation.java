package dev.twinbook.replication.protocol;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.runtime.UnavailableException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/**
 * One seeded history of a Set: two cities with two nodes each, which try anything at any time, whoever holds a lease.
 * It throws an {@link AssertionError} at the first broken promise.
 */
final class Simulation {
    private static final List<String> CITIES = List.of("a", "b");
    private static final int STEPS = 250;

    private final Random random;
    private final Weakness weakness;
    private final boolean async;
    private final SimulatedNetwork network;
    private final Map<String, MemoryReplica> copies = new HashMap<>();
    private final MemoryWitness witness;
    private final List<Node> nodes = new ArrayList<>();
    private final Map<String, MemoryReplica.Snapshot> backups = new HashMap<>();

    /** Every batch that was ever in a log, and so may have been published. */
    private final Map<Long, Hash> committed = new HashMap<>();

    /** What runs beside the writers: copying, promoting and telling the witness. */
    private final List<Task> background = new ArrayList<>();

    private long acknowledged;
    private int unique;
    private boolean restored;

    /** @param weakness null for the protocol as it is */
    Simulation(long seed, boolean async, Weakness weakness) {
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.async = async;
        this.weakness = weakness;
        network = new SimulatedNetwork(random);
        witness = new MemoryWitness(weakness);
        for (String city : CITIES) {
            copies.put(city, new MemoryReplica(weakness, this::noteCommitted));
            backups.put(city, copies.get(city).snapshot());
            nodes.addAll(List.of(new Node(city), new Node(city)));
        }
    }

    /** @return how many batches were acknowledged */
    long run() {
        finish(new Task(task -> opening("a", task).createCopies()));
        nodes.get(0).open(true);
        finish(nodes.get(0).task);
        network.failAt(random.nextDouble() * 0.2);
        boolean restores = random.nextInt(3) == 0;
        Node node = nodes.get(0);
        for (int step = 0; step < STEPS; step++) {
            // Every other node is paused, wherever it stands, for as long as this one runs.
            node = random.nextInt(6) == 0 ? pick(nodes) : node;
            node.step();
            disturb(restores);
        }
        requireProgress();
        return acknowledged;
    }

    private void disturb(boolean restores) {
        String city = pick(CITIES);
        int chance = random.nextInt(200);
        if (chance < 2) {
            pick(nodes).crash();
        } else if (chance < 4) {
            network.cutOrHeal(city, pick(List.of("a", "b", "witness")));
        } else if (chance < 10) {
            network.heal();
        } else if (chance < 20) {
            network.deliverOneLate();
        } else if (chance < 24) {
            background.add(new Task(task -> copy(sites(city, task))));
        } else if (chance < 44 && !background.isEmpty()) {
            Task task = pick(background);
            if (!tryStep(task).orElse(true)) {
                return;
            }
            background.remove(task);
        } else if (chance >= 196) {
            backups.put(city, copies.get(city).snapshot());
        } else if (chance == 195 && restores) {
            copies.get(city).restore(backups.get(city));
            restored = true;
        }
    }

    private static void copy(SetSites sites) {
        CatchUp.step(
                sites.peer(), sites.peer().state(), sites.own(), sites.own().state());
    }

    /** Once the faults end, some city writes again, unless the only copy that had everything is suspect. */
    private void requireProgress() {
        network.failAt(0);
        network.heal();
        network.deliverAllLate();
        nodes.forEach(Node::crash);
        List<String> sound = CITIES.stream()
                .filter(city -> !copies.get(city).state().suspect())
                .toList();
        boolean both = sound.size() == 2;
        if (!both && (sound.isEmpty() || !hasEverything(sound.get(0)))) {
            require(restored, "the Set is stuck though no database was restored");
            return;
        }
        Node node = new Node(pick(sound));
        if (!both) {
            node.open(false);
            finish(node.task);
        }
        node.open(true);
        finish(node.task);
        node.write();
        finish(node.task);
    }

    private boolean hasEverything(String city) {
        ReplicaState copy = copies.get(city).state();
        return async
                ? copy.alone()
                : witness.read()
                        .filter(witnessRecord -> witnessRecord.confirmsComplete(city, copy))
                        .isPresent();
    }

    private static void finish(Task task) {
        for (int steps = 0;
                !tryStep(task).orElseThrow(() -> new AssertionError("no progress without faults"));
                steps++) {
            require(steps < 1000, "no progress without faults");
        }
    }

    /** @return whether it has ended; empty if it has failed */
    private static Optional<Boolean> tryStep(Task task) {
        try {
            return Optional.of(task.step());
        } catch (UnavailableException e) {
            return Optional.empty();
        }
    }

    private void noteCommitted(Batch batch) {
        Hash first = committed.computeIfAbsent(batch.lastSeq(), seq -> batch.hash());
        require(first.equals(batch.hash()), "the logs forked");
    }

    private SetSites sites(String city, Task task) {
        String peer = CITIES.get(1 - CITIES.indexOf(city));
        return new SetSites(
                city,
                network.reach(Replica.class, copies.get(city), city, city, task),
                network.reach(Replica.class, copies.get(peer), city, peer, task),
                network.reach(Witness.class, witness, city, "witness", task));
    }

    private EpochOpener opening(String city, Task task) {
        return new EpochOpener(sites(city, task), epoch -> epochAfter(epoch, task));
    }

    /** A counter above a nonce that is unique, but in no order. */
    private long epochAfter(long epoch, Task task) {
        return (Long) task.call(() -> (((epoch >> 24) + 1) << 24) | (random.nextInt(256) << 16) | ++unique);
    }

    private <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private static void require(boolean promise, String broken) {
        if (!promise) {
            throw new AssertionError(broken);
        }
    }

    private final class Node {
        final String city;
        Task task;
        OpenEpoch openEpoch;
        Position end;

        Node(String city) {
            this.city = city;
        }

        void crash() {
            task = null;
            openEpoch = null;
        }

        void step() {
            if (task == null) {
                choose();
            }
            Optional<Boolean> ended = tryStep(task);
            if (ended.isEmpty()) {
                crash();
            } else if (ended.get()) {
                task = null;
            }
        }

        private void choose() {
            int chance = random.nextInt(10);
            if (openEpoch == null || chance == 0) {
                open(random.nextBoolean());
            } else if (chance < 4) {
                read();
            } else {
                write();
            }
        }

        void open(boolean paired) {
            long before = acknowledged;
            boolean looksAtPeer = paired || random.nextBoolean() || restored;
            task = new Task(running -> {
                EpochOpener opening = opening(city, running);
                ReplicaState theirs = looksAtPeer ? sites(city, running).peer().state() : null;
                ReplicaState suspect = theirs != null && theirs.suspect() ? theirs : null;
                if (suspect != null && weakness == Weakness.READMITTED_WITHOUT_OPENING_SOLO) {
                    sites(city, running)
                            .peer()
                            .readmit(suspect, sites(city, running).own().state().epoch());
                    suspect = null;
                }
                OpenEpoch opened;
                if (paired && weakness == Weakness.PAIRING_DOES_NOT_COPY) {
                    opened = pairWithoutCopying(sites(city, running), theirs, running);
                } else if (async) {
                    opened = paired ? opening.takeOverAsync(theirs) : opening.alone(CommitMode.ASYNC, suspect);
                } else {
                    opened = paired ? opening.paired(theirs) : opening.solo(suspect);
                }
                openEpoch = opened;
                end = opened.head().position();
                require(end.seq() >= before, "an acknowledged batch was lost");
                if (opened.mode() == CommitMode.PAIRED) {
                    background.add(new Task(later -> in(later, opened).tellWitness()));
                }
            });
        }

        private OpenEpoch pairWithoutCopying(SetSites sites, ReplicaState theirs, Task running) {
            long epoch = epochAfter(Math.max(sites.own().state().epoch(), theirs.epoch()), running);
            OpenEpoch.require(sites.own().claim(epoch).isPresent());
            OpenEpoch.require(sites.peer().claim(epoch).isPresent());
            return new OpenEpoch(
                    sites, CommitMode.PAIRED, sites.own().head(epoch).orElseThrow(OpenEpoch::fenced));
        }

        void write() {
            OpenEpoch current = openEpoch;
            byte[] event = ByteBuffer.allocate(Integer.BYTES).putInt(++unique).array();
            Batch batch = Batch.seal("s", 1, current.head().epoch(), Instant.EPOCH, end, List.of(event));
            task = new Task(running -> {
                in(running, current).write(batch);
                end = batch.end();
                acknowledged = Math.max(acknowledged, end.seq());
                if (current.mode() == CommitMode.PAIRED && random.nextInt(4) == 0) {
                    background.add(new Task(later -> sites(city, later).peer().promote(batch.hash())));
                }
            });
        }

        private void read() {
            long before = acknowledged;
            OpenEpoch current = weakness == Weakness.READ_DOES_NOT_ASK_THE_PEER
                    ? new OpenEpoch(openEpoch.members(), CommitMode.SOLO, openEpoch.head())
                    : openEpoch;
            task = new Task(running -> {
                in(running, current).confirm();
                require(end.seq() >= before, "a fresh read was stale");
            });
        }

        private OpenEpoch in(Task running, OpenEpoch opened) {
            return new OpenEpoch(sites(city, running), opened.mode(), opened.head());
        }
    }
}
