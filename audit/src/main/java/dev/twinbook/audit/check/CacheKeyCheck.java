package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.FieldDifference;
import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.findings.FindingsTable;
import dev.twinbook.audit.findings.OpenFindings;
import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.projections.past.EntityType;
import dev.twinbook.projections.past.PastReader;
import dev.twinbook.projections.redis.CacheFormat;
import dev.twinbook.projections.redis.CacheServer;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.LogCheckpoints;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The audit of one account's or order's key on every Redis server. It compares with the log at the seq that each has reached, so
 * lag is no difference, and a refresh never runs ahead of the projection. One thread uses it, and its calls block.
 */
public final class CacheKeyCheck implements AutoCloseable {
    /**
     * @param seq of the Set's last event that the master holds
     * @param value null if the master has no such key
     * @param expected what the log has at that seq; null if nothing
     * @param right false if any server differs
     * @param servers the master first
     */
    public record KeyState(
            String key,
            long seq,
            @Nullable String value,
            @Nullable String expected,
            boolean right,
            List<ServerState> servers) {}

    /** It has either a {@code problem}, or what {@link KeyState} has of the master. */
    public record ServerState(
            String server,
            @Nullable Long seq,
            @Nullable String value,
            @Nullable String expected,
            @Nullable Boolean right,
            List<FieldDifference> fields,
            @Nullable String problem) {
        boolean differs() {
            return Boolean.FALSE.equals(right);
        }
    }

    private record KeyValues(
            Checkpoint checkpoint,
            @Nullable String value,
            @Nullable String expected,
            boolean kept,
            boolean mayLack) {
        boolean isRight() {
            return mayLack || Objects.equals(value, expected);
        }
    }

    private static final Duration TIME_TO_REPLICATE = Duration.ofSeconds(1);
    private static final int MAX_RECHECKED = 20;

    private final AuditSite site;
    private final String key;
    private final boolean isAccount;
    private final String name;
    private final String set;
    private final CacheServer master;

    /** @throws IllegalArgumentException if the key is not an account's or an order's */
    public CacheKeyCheck(AuditSite site, String given) {
        String accounts = CacheFormat.accountKey("");
        String orders = CacheFormat.orderKey("");
        this.site = site;
        isAccount = given.startsWith(accounts);
        if (!isAccount && !given.startsWith(orders)) {
            throw new IllegalArgumentException("key must start with " + accounts + " or " + orders);
        }
        String prefix = isAccount ? accounts : orders;
        try {
            name = TextChecks.name("the key's name", given.substring(prefix.length()), site.sets());
        } catch (InvalidException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        key = prefix + name;
        set = Names.setOf(name);
        master = new CacheServer(site.requireRedis());
    }

    /**
     * Closes the newest findings about keys that have become right, as after a payment, even while no audit runs. It gives
     * up if Redis does not answer.
     */
    public static void closeWhatIsRight(AuditSite site, OpenFindings open) {
        List<String> keys = open.all().stream()
                .filter(finding -> finding.store() == Finding.Store.REDIS)
                .flatMap(finding -> keyOf(finding).stream())
                .distinct()
                .limit(MAX_RECHECKED)
                .toList();
        for (String key : keys) {
            try (CacheKeyCheck check = new CacheKeyCheck(site, key)) {
                check.closeWhere(check.check(), open);
            } catch (IllegalArgumentException noKeyOfTheBooks) {
                // Only an audit can tell whether a stray key is gone.
            } catch (UnavailableException e) {
                return;
            }
        }
    }

    private static Optional<String> keyOf(OpenFindings.Open finding) {
        String[] words = finding.subject().split(" ", 2);
        if (words[0].equals(EntityType.ACCOUNTS.noun())) {
            return Optional.of(CacheFormat.accountKey(words[1]));
        }
        return words[0].equals(EntityType.ORDERS.noun())
                ? Optional.of(CacheFormat.orderKey(words[1]))
                : Optional.empty();
    }

    /** A finding may name a replica that has since become the master. It closes once every server is right. */
    private void closeWhere(KeyState state, OpenFindings open) {
        boolean allRight = state.servers().stream().allMatch(server -> Boolean.TRUE.equals(server.right()));
        open.close(finding -> finding.store() == Finding.Store.REDIS
                && finding.subject().equals(subject())
                && (allRight
                        || state.servers().stream()
                                .anyMatch(server -> server.server().equals(finding.copy())
                                        && Boolean.TRUE.equals(server.right()))));
    }

    private String subject() {
        return StoreComparison.subjectOf(isAccount ? EntityType.ACCOUNTS : EntityType.ORDERS, name);
    }

    public KeyState check() {
        KeyValues values = read(master);
        List<ServerState> servers = new ArrayList<>(List.of(stateOf(master, values)));
        for (CacheServer replica : master.replicas()) {
            try (replica) {
                servers.add(stateOf(replica, read(replica)));
            } catch (UnavailableException e) {
                servers.add(new ServerState(replica.name(), null, null, null, null, List.of(), e.getMessage()));
            }
        }
        boolean right = servers.stream().noneMatch(ServerState::differs);
        return new KeyState(key, values.checkpoint().seq(), values.value(), values.expected(), right, servers);
    }

    private static ServerState stateOf(CacheServer server, KeyValues values) {
        return new ServerState(
                server.name(),
                values.checkpoint().seq(),
                values.value(),
                values.expected(),
                values.isRight(),
                FieldDifference.between(values.value(), values.expected()),
                null);
    }

    /** Puts the master's value right, and sends it to the replicas again. Each wrong value is kept as a finding. */
    public KeyState refresh(FindingsTable findings) {
        List<Finding> found = check().servers().stream()
                .filter(ServerState::differs)
                .map(this::finding)
                .toList();
        if (!found.isEmpty()) {
            findings.add(found);
        }
        KeyValues values = read(master);
        if (values.mayLack() || !values.isRight()) {
            // If the key has changed meanwhile, the projection has written it anew.
            master.correct(
                    set,
                    List.of(new CacheServer.Correction(
                            key, values.checkpoint(), values.value(), values.kept() ? values.expected() : null)));
        }
        master.resend(List.of(key));
        Waiting.until(TIME_TO_REPLICATE, () -> check().right());
        OpenFindings open = findings.open();
        KeyState state = check();
        closeWhere(state, open);
        return state;
    }

    private Finding finding(ServerState server) {
        return new Finding(
                Finding.Store.REDIS,
                server.server(),
                set,
                Finding.Kind.of(server.value(), server.expected()),
                subject(),
                server.value(),
                server.expected(),
                false);
    }

    private KeyValues read(CacheServer server) {
        CacheServer.Reading reading = server.read(set, List.of(key));
        String value = reading.values().get(0);
        if (value != null && reading.checkpoint().isEmpty()) {
            throw new UnavailableException("Redis has lost its place in the log of the Set " + set + "; try again");
        }
        Checkpoint checkpoint = reading.checkpoint().orElse(Checkpoint.START);
        if (!new LogCheckpoints(site.database()).contains(set, checkpoint)) {
            throw new UnavailableException(
                    "Redis holds events of the Set " + set + " that the log does not; it is being filled anew");
        }
        PastReader past = new PastReader(site.database());
        Optional<?> snapshot = isAccount ? past.account(name, checkpoint.seq()) : past.order(name, checkpoint.seq());
        boolean kept = snapshot.filter(master.retention()::keeps).isPresent();
        IdleKeys idleKeys = new IdleKeys(site.log(), set, master.retention());
        StateTable<?> table = isAccount ? StateTable.ACCOUNTS : StateTable.ORDERS;
        return new KeyValues(
                checkpoint,
                value,
                snapshot.map(CacheFormat::value).orElse(null),
                kept,
                value == null
                        && (!kept
                                || master.memory().mayLackKeys()
                                || idleKeys.mayHaveLeft(table, name, checkpoint.seq())));
    }

    @Override
    public void close() {
        master.close();
    }
}
