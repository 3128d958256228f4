package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.findings.FindingsTable;
import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.projections.past.EntityType;
import dev.twinbook.projections.past.PastReader;
import dev.twinbook.projections.redis.CacheFormat;
import dev.twinbook.projections.redis.CacheServer;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.LogCheckpoints;
import dev.twinbook.runtime.UnavailableException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The audit of one account's or order's key in Redis. It compares with the log at the seq that Redis has reached, so
 * lag is no difference, and a refresh never runs ahead of the projection. One thread uses it, and its calls block.
 */
public final class CacheKeyCheck implements AutoCloseable {
    /**
     * @param seq of the Set's last event that the master holds
     * @param value null if the master has no such key
     * @param expected what the log has at that seq; null if nothing
     */
    public record KeyState(
            String key,
            long seq,
            @Nullable String value,
            @Nullable String expected,
            boolean right) {}

    private record KeyValues(
            Checkpoint checkpoint,
            @Nullable String value,
            @Nullable String expected,
            boolean evicted) {
        boolean isRight() {
            return evicted || Objects.equals(value, expected);
        }
    }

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
        master = new CacheServer(site.redis());
    }

    public KeyState check() {
        KeyValues values = read();
        return new KeyState(key, values.checkpoint().seq(), values.value(), values.expected(), values.isRight());
    }

    /** Puts the master's value right, and sends it to the replicas again. A wrong value is kept as a finding. */
    public KeyState refresh(FindingsTable findings) {
        KeyValues values = read();
        CacheServer.Correction correction =
                new CacheServer.Correction(key, values.checkpoint(), values.value(), values.expected());
        if (values.evicted()) {
            master.correct(set, List.of(correction));
        } else if (!values.isRight()) {
            List<Finding> found = List.of(new Finding(
                    Finding.Store.REDIS,
                    master.name(),
                    set,
                    Finding.Kind.of(values.value(), values.expected()),
                    (isAccount ? EntityType.ACCOUNTS : EntityType.ORDERS).noun() + " " + name,
                    values.value(),
                    values.expected(),
                    false));
            findings.add(found);
            // If the key has changed meanwhile, the projection has written it anew.
            master.correct(set, List.of(correction));
            if (read().isRight()) {
                findings.markRepaired(found);
            }
        }
        master.resend(List.of(key));
        return check();
    }

    private KeyValues read() {
        CacheServer.Reading reading = master.read(set, List.of(key));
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
        return new KeyValues(
                checkpoint,
                value,
                snapshot.map(CacheFormat::value).orElse(null),
                value == null && master.memory().mayLackKeys());
    }

    @Override
    public void close() {
        master.close();
    }
}
