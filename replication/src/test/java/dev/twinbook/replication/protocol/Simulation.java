package dev.twinbook.replication.protocol;

import static dev.twinbook.replication.protocol.Promises.require;
import static dev.twinbook.replication.protocol.SimulatedSites.CITIES;
import static dev.twinbook.replication.protocol.SimulatedSites.other;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.replication.election.LogPull;
import dev.twinbook.replication.election.ReplicaStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * One seeded history of a Set in two cities of two nodes each: the faults, and what the operator does. It throws an
 * {@link AssertionError} at the first broken promise.
 */
final class Simulation {
    private static final int STEPS = 250;

    private final Random random;
    private final SimulatedSites sites;
    private final SimulatedNetwork network;
    private final List<SimulatedNode> nodes = new ArrayList<>();
    private final Map<String, MemoryDatabase> backups = new HashMap<>();
    private int incarnations;
    private long generations = 1;

    /** @param weakness null for the protocol as it is */
    Simulation(long seed, Variant variant, Weakness weakness) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        sites = new SimulatedSites(random, variant, weakness);
        network = sites.network;
        for (String city : CITIES) {
            backups.put(city, sites.databases.get(city).backup());
            nodes.addAll(List.of(new SimulatedNode(sites, city), new SimulatedNode(sites, city)));
        }
    }

    /** @return how many batches were acknowledged */
    long run() {
        new Task(task -> new EpochOpener(sites.from("a", task), epoch -> epoch).createCopies()).finish();
        SimulatedNode node = nodes.get(0);
        node.open(true).finish();
        network.failAt(random.nextDouble() * 0.2);
        boolean restores = random.nextInt(3) == 0 && sites.variant != Variant.SYNC_WITH_ROLLBACKS;
        for (int step = 0; step < STEPS; step++) {
            // Every other node is paused, wherever it stands, for as long as this one runs.
            node = random.nextInt(6) == 0 ? sites.pick(nodes) : node;
            node.step();
            disturb(restores);
            if (sites.rolledBack != null && sites.databases.get(sites.rolledBack).suspect) {
                sites.rolledBack = null;
            }
        }
        requireProgress();
        if (!sites.restored) {
            sites.promises.requireKept(sites.databases.values());
        }
        return sites.promises.count();
    }

    private void disturb(boolean restores) {
        String city = sites.pick(CITIES);
        int chance = random.nextInt(200);
        if (chance < 2) {
            sites.pick(nodes).crash();
        } else if (chance < 4) {
            network.cutOrHeal(city, sites.pick(List.of("a", "b", "witness")));
        } else if (chance < 10) {
            network.heal();
        } else if (chance < 20) {
            network.deliverOneLate();
        } else if (chance < 24 || (chance >= 160 && chance < 172 && sites.variant != Variant.SYNC)) {
            sites.background.add(copy(city));
        } else if (chance < 44 || (chance < 160 && sites.variant != Variant.SYNC)) {
            stepInBackground();
        } else if (chance >= 196 || (chance >= 172 && chance < 185 && sites.variant == Variant.SYNC_WITH_ROLLBACKS)) {
            backups.put(city, sites.databases.get(city).backup());
        } else if (chance == 195 && restores) {
            restore(city);
        } else if (chance >= 185 && sites.variant == Variant.SYNC_WITH_ROLLBACKS) {
            rollBack(city);
        } else if (chance >= 193 && chance < 195 && sites.variant.acceptsLoss()) {
            sites.background.add(acceptLoss(city, random.nextBoolean()));
        }
    }

    private void stepInBackground() {
        if (!sites.background.isEmpty()) {
            Task task = sites.pick(sites.background);
            if (task.tryStep() != Task.Outcome.GOES_ON) {
                sites.background.remove(task);
            }
        }
    }

    private Task copy(String city) {
        return new Task(task -> {
            SimulatedReplica from = sites.copy(city, other(city), task);
            Replica own = sites.copy(city, city, task);
            ReplicaStatus source = from.status();
            ReplicaState seen = own.state();
            if (sites.weakness == Weakness.COPYING_HIDES_A_ROLLBACK) {
                CatchUp.step(from, source.copy(), own, seen);
            } else if (!source.copy().suspect() && !seen.suspect()) {
                new LogPull(city, own, () -> true).step(other(city), from, source, seen);
            }
        });
    }

    private void restore(String city) {
        MemoryDatabase data = sites.databases.get(city);
        data.putBack(backups.get(city));
        data.incarnation = ++incarnations;
        data.suspect = sites.weakness != Weakness.RESTORED_COPY_IS_NOT_SUSPECT;
        sites.restored = true;
    }

    /** Only a rollback that the witness or the other city can show is promised to be found. */
    private void rollBack(String city) {
        MemoryDatabase old = backups.get(city);
        MemoryDatabase peer = sites.databases.get(other(city));
        boolean witnessShowsIt = sites.witness
                .read()
                .filter(record -> !other(city).equals(record.sole()) && old.epoch < record.epoch())
                .isPresent();
        boolean peerShowsIt = !peer.suspect
                && city.equals(peer.claimedBy)
                && (old.epoch < peer.epoch
                        || (old.epoch == peer.epoch
                                && peer.mode == CommitMode.PAIRED
                                && old.log.size() < peer.log.size()));
        if (sites.rolledBack == null && (witnessShowsIt || peerShowsIt)) {
            // Putting files back takes long enough for every call under way to end.
            nodes.forEach(node -> node.loseDatabaseOf(city));
            sites.background.clear();
            network.dropLate();
            sites.databases.get(city).putBack(old);
            sites.restored = true;
            sites.rolledBack = city;
            if (random.nextBoolean()) {
                copy(city).runToEnd();
            }
        }
    }

    /** The operator remembers the generations that were tried, as two of one number would need another accepted loss. */
    private Task acceptLoss(String city, boolean reachesPeer) {
        long generation = ++generations;
        List<Batch> inBothCities = sites.promises.inBothCities();
        return new Task(task -> {
            SetSites members = sites.from(city, task);
            ReplicaState own = members.own().state();
            ReplicaState theirs = reachesPeer ? members.peer().state() : own;
            long epoch = sites.epochAfter(Math.max(own.epoch(), theirs.epoch()), task);
            LossAcceptance acceptance = new LossAcceptance(members.own(), own, generation, epoch);
            acceptance.start();
            if (reachesPeer) {
                acceptance.fetch(members.peer(), theirs);
            }
            sites.promises.kept(generation, acceptance.finish());
            boolean firstLoss = generation == 2 && generations == 2 && !sites.restored;
            require(!firstLoss || sites.databases.get(city).log.containsAll(inBothCities), Promises.LOST);
            members.witness().record(new WitnessRecord(generation, epoch, city));
        });
    }

    /** Once the faults end, some city writes again, unless the only copy that had everything is suspect. */
    private void requireProgress() {
        network.failAt(0);
        network.heal();
        network.deliverAllLate();
        if (sites.rolledBack != null) {
            new SimulatedNode(sites, sites.pick(CITIES)).open(true).runToEnd();
            sites.rolledBack = null;
        }
        List<String> sound = CITIES.stream()
                .filter(city -> !sites.databases.get(city).suspect)
                .toList();
        String city = sites.pick(sound.isEmpty() ? CITIES : sound);
        if (sites.variant.acceptsLoss()) {
            acceptLoss(city, true).finish();
        } else if (sound.isEmpty() || (sound.size() == 1 && !hasEverything(city))) {
            require(sites.restored, "the Set is stuck though no database was restored");
            return;
        }
        SimulatedNode node = new SimulatedNode(sites, city);
        if (sites.databases.get(other(city)).suspect) {
            node.open(false).finish();
        }
        if (sites.variant.acceptsLoss()) {
            copy(other(city)).finish();
        }
        node.open(true).finish();
        node.write().finish();
    }

    private boolean hasEverything(String city) {
        MemoryDatabase data = sites.databases.get(city);
        return sites.variant.isAsync()
                ? data.alone
                : sites.witness
                        .read()
                        .filter(record -> !other(city).equals(record.sole()))
                        .isPresent();
    }
}
