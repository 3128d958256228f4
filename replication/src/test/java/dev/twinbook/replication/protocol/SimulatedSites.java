package dev.twinbook.replication.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Two cities' databases and the witness, as the simulated nodes and the operator reach them. */
final class SimulatedSites {
    static final List<String> CITIES = List.of("a", "b");

    final Random random;
    final Variant variant;
    final Weakness weakness;
    final SimulatedNetwork network;
    final MemoryWitness witness;
    final Promises promises = new Promises();
    final Map<String, MemoryDatabase> databases = Map.of("a", new MemoryDatabase(), "b", new MemoryDatabase());

    /** What runs beside the writers: copying, promoting, heartbeats, telling the witness, and the operator. */
    final List<Task> background = new ArrayList<>();

    /** Whether a database was ever restored or put back. */
    boolean restored;

    /** The city whose files were put back, until its copy is suspect. */
    String rolledBack;

    private int unique;

    SimulatedSites(Random random, Variant variant, Weakness weakness) {
        this.random = random;
        this.variant = variant;
        this.weakness = weakness;
        network = new SimulatedNetwork(random);
        witness = new MemoryWitness(weakness);
    }

    static String other(String city) {
        return CITIES.get(1 - CITIES.indexOf(city));
    }

    SimulatedReplica copy(String from, String city, Task task) {
        MemoryReplica copy = new MemoryReplica(databases.get(city), from, weakness, promises::committed);
        return network.reach(SimulatedReplica.class, copy, from, city, task);
    }

    SetSites from(String city, Task task) {
        return new SetSites(
                city,
                copy(city, city, task),
                copy(city, other(city), task),
                network.reach(Witness.class, witness, city, "witness", task));
    }

    /** A counter above a nonce that is unique, but in no order. The lowest bits are left for a joining copy to count in. */
    long epochAfter(long epoch, Task task) {
        return (Long) task.call(() -> (((epoch >> 32) + 1) << 32) | (random.nextInt(128) << 24) | (unique() << 8));
    }

    int unique() {
        return ++unique;
    }

    <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }
}
