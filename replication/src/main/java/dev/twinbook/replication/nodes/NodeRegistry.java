package dev.twinbook.replication.nodes;

import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.watchdog.Loop;
import dev.twinbook.schemas.json.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A city's nodes. Each announces itself in the city's PostgreSQL, so a new one needs no change to the others' files. */
public final class NodeRegistry implements AutoCloseable {
    /** A node, and whether it is running. */
    public record Presence(String node, boolean up) {}

    private record Seen(NodeInfo member, boolean up) {}

    private static final Logger LOG = LoggerFactory.getLogger(NodeRegistry.class);
    private static final Duration PERIOD = Duration.ofMillis(400);

    /** A node that has been silent for longer than a restart takes loses its share of the Sets. */
    private static final String RECENT = """
            select notice, ledger.age_of(seen_at) < interval '1.5 s' from ledger.nodes
            where ledger.age_of(seen_at) < interval '10 min' order by name collate "C"\
            """;

    private final Database database;
    private final String node;
    private final Map<String, String> lanes;
    private final Map<String, NodePreference> preferences = new ConcurrentHashMap<>();
    private final Loop announcer = new Loop("node-announcer", PERIOD, this::announce);
    private volatile List<Seen> seen = List.of();
    private volatile boolean leaving;

    public NodeRegistry(Database database, String node, Map<String, String> lanes) {
        this.database = database;
        this.node = node;
        this.lanes = lanes;
        announce();
        announcer.start();
    }

    /** Asks any city's database about one of its nodes. */
    public static Optional<NodeInfo> find(Database database, String node) {
        return database.queryOne("select notice from ledger.nodes where name = ?", NodeRegistry::member, node);
    }

    /** Asks any city's database which of its nodes run, or ran lately. */
    public static List<Presence> presencesIn(Database database) {
        return database.query(RECENT, row -> new Presence(member(row).node(), row.getBoolean(2)));
    }

    /**
     * Says which of the city's nodes should write a Set.
     *
     * @param place the Set's number in an order on which the city's nodes agree
     * @param written whether any node of any city is known to write it
     */
    public NodePreference preferenceFor(String set, IntSupplier place, BooleanSupplier written) {
        return preferences.computeIfAbsent(
                set,
                name -> new NodePreference(
                        () -> preferredFor(set, place.getAsInt()).filter(other -> !other.equals(node)), written));
    }

    public List<Presence> presences() {
        return seen.stream()
                .map(one -> new Presence(one.member().node(), one.up()))
                .toList();
    }

    /** Sets are assigned round-robin. The Sets of a node that is down are spread over the other nodes, and no others move. */
    private Optional<String> preferredFor(String set, int place) {
        List<Seen> all = seen;
        if (all.size() < 2) {
            return Optional.empty();
        }
        List<Seen> able = all.stream()
                .filter(one -> one.up() && one.member().warm().contains(set))
                .toList();
        if (able.isEmpty()) {
            return Optional.empty();
        }
        Seen owner = all.get(place % all.size());
        return Optional.of((able.contains(owner) ? owner : able.get(place / all.size() % able.size()))
                .member()
                .node());
    }

    private synchronized void announce() {
        List<String> warm = leaving
                ? List.of()
                : preferences.entrySet().stream()
                        .filter(entry -> entry.getValue().isWarm())
                        .map(Map.Entry::getKey)
                        .toList();
        try {
            database.update("""
                    insert into ledger.nodes values (?, ?, clock_timestamp())
                    on conflict (name) do update set notice = excluded.notice, seen_at = excluded.seen_at""", node, Json.write(new NodeInfo(node, lanes, warm)));
            seen = database.query(RECENT, row -> new Seen(member(row), row.getBoolean(2)));
        } catch (UnavailableException e) {
            seen = List.of();
            LOG.debug("this node could not announce itself", e);
        }
    }

    private static NodeInfo member(ResultSet row) throws SQLException {
        return Json.read(row.getString("notice"), NodeInfo.class);
    }

    /** Tells the others to wait for this node no longer. */
    @Override
    public void close() {
        announcer.stop();
        leaving = true;
        if (seen.size() > 1) {
            announce();
        }
    }
}
