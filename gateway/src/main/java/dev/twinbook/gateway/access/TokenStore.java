package dev.twinbook.gateway.access;

import dev.twinbook.ledger.control.AwaitsApprovalException;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.control.RestoreCount;
import dev.twinbook.ledger.rules.ApprovalTypes;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.schemas.json.Json;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tokens of the configuration, and those made by command, which the control Set keeps as hashes. */
public final class TokenStore implements Tokens {
    /**
     * All that may be shown of a token. One from the configuration has no times.
     *
     * @param sharedNames null without prefixes, and in what is stored: see {@link #ownNamesKey}
     */
    public record Entry(
            String name,
            List<Scope> scopes,
            List<String> prefixes,
            @Nullable Boolean sharedNames,
            State state,
            @Nullable Instant createdAt,
            @Nullable String createdBy,
            @Nullable Instant expiresAt,
            @Nullable Instant revokedAt,
            @Nullable String revokedBy) {
        public static Entry configured(Identity who) {
            return of(who, State.CONFIGURED, null, null).with(who.sharedNames(), State.CONFIGURED);
        }

        private static Entry of(Identity who, State state, @Nullable Instant at, @Nullable String by) {
            return new Entry(
                    who.name(),
                    who.scopes().stream().sorted().toList(),
                    who.prefixes(),
                    null,
                    state,
                    at,
                    by,
                    who.expiresAt(),
                    null,
                    null);
        }

        private Entry with(boolean shared, State now) {
            return new Entry(
                    name,
                    scopes,
                    prefixes,
                    prefixes.isEmpty() ? null : shared,
                    now,
                    createdAt,
                    createdBy,
                    expiresAt,
                    revokedAt,
                    revokedBy);
        }
    }

    public enum State {
        CONFIGURED,
        ACTIVE,
        /** Brought back by a restore, whose backup cannot know whether it was revoked later. */
        SUSPENDED,
        EXPIRED,
        REVOKED
    }

    /**
     * @param hash null once it is revoked
     * @param restores how many there had been when it was created or reinstated
     */
    record Stored(Entry entry, @Nullable String hash, long restores) {}

    /**
     * @param secret is kept nowhere
     * @param approval the command that must be approved before the token works, if any
     */
    public record Created(String secret, @Nullable String approval) {}

    private static final String KEY = ApprovalTypes.TOKEN_KEY;
    private static final int SECRET_BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Map<String, Identity> configuredByHash = new HashMap<>();
    private final ControlView view;
    private final ControlWriter control;
    private final InstantSource clock;
    private volatile Map<String, Identity> byHash = Map.of();

    public TokenStore(
            Map<String, Identity> configuredBySecret, ControlView view, ControlWriter control, InstantSource clock) {
        configuredBySecret.forEach((secret, identity) -> configuredByHash.put(Tokens.hash(secret), identity));
        this.view = view;
        this.control = control;
        this.clock = clock;
        view.onChange(this::index);
    }

    /** Gives a quick listener the tokens that are neither revoked nor suspended, now and after each change. */
    void onChange(Consumer<List<Identity>> listener) {
        view.onChange(() -> listener.accept(List.copyOf(byHash.values())));
    }

    private void index() {
        Map<String, Identity> valid = new HashMap<>(configuredByHash);
        List<Stored> all = view.list(KEY, Stored.class);
        Map<String, Entry> byName = new HashMap<>();
        all.forEach(stored -> byName.put(stored.entry().name(), stored.entry()));
        for (Stored stored : all) {
            Entry entry = stored.entry();
            if (stored.hash() != null && !isSuspended(stored)) {
                valid.put(
                        stored.hash(),
                        new Identity(
                                entry.name(),
                                Set.copyOf(entry.scopes()),
                                entry.prefixes(),
                                sharesNames(entry),
                                entry.expiresAt(),
                                creators(entry, byName)));
            }
        }
        byHash = valid;
    }

    /** A revoked token stays a link of the chain. */
    private static List<String> creators(Entry token, Map<String, Entry> byName) {
        Set<String> creators = new LinkedHashSet<>();
        Entry made = token;
        while (made != null && made.createdBy() != null && creators.add(made.createdBy())) {
            made = byName.get(made.createdBy());
        }
        return List.copyOf(creators);
    }

    /** What may be shown of a token's value in the control Set. */
    public Entry entryIn(String value) {
        return shown(Json.read(value, Stored.class));
    }

    private boolean isSuspended(Stored stored) {
        return stored.hash() != null && stored.restores() < RestoreCount.in(view);
    }

    private Entry shown(Stored stored) {
        Entry entry = stored.entry();
        if (stored.hash() != null && entry.expiresAt() != null && !now().isBefore(entry.expiresAt())) {
            return entry.with(sharesNames(entry), State.EXPIRED);
        }
        return entry.with(sharesNames(entry), isSuspended(stored) ? State.SUSPENDED : entry.state());
    }

    private boolean sharesNames(Entry entry) {
        return view.setting(ownNamesKey(entry)).value() == null;
    }

    /**
     * A setting of its own, since a node of version 0.1.0 cannot read a token with one more field. The time keeps a failed
     * creation from marking another token of that name.
     */
    private static String ownNamesKey(Entry entry) {
        return "own-names/" + entry.name() + "/" + entry.createdAt();
    }

    @Override
    public Optional<Identity> withHash(String hash) {
        Identity token = byHash.get(hash);
        return token == null || token.hasExpired(clock) ? Optional.empty() : Optional.of(token);
    }

    @Override
    public CompletableFuture<Identity> verify(String secret) {
        Identity token = byHash.get(Tokens.hash(secret));
        return token != null && token.hasExpired(clock)
                ? CompletableFuture.failedFuture(
                        new RefusedTokenException("this token expired at " + token.expiresAt()))
                : Tokens.super.verify(secret);
    }

    /** By name, the revoked ones included. */
    public List<Entry> entries() {
        return Stream.concat(
                        configuredByHash.values().stream().map(Entry::configured),
                        view.list(KEY, Stored.class).stream().map(this::shown))
                .sorted(Comparator.comparing(Entry::name))
                .toList();
    }

    public boolean isConfigured(String name) {
        return configuredByHash.values().stream()
                .anyMatch(identity -> identity.name().equals(name));
    }

    /**
     * A name is never used twice, as events and replies belong to it.
     *
     * @return empty if the name is taken
     */
    public Optional<Created> create(Caller by, Identity wanted) {
        if (isConfigured(wanted.name()) || view.setting(KEY + wanted.name()).value() != null) {
            return Optional.empty();
        }
        byte[] random = new byte[SECRET_BYTES];
        RANDOM.nextBytes(random);
        String secret = "twb_" + HexFormat.of().formatHex(random);
        Stored fresh = new Stored(
                Entry.of(wanted, State.ACTIVE, now(), by.origin().token()), Tokens.hash(secret), RestoreCount.in(view));
        if (!wanted.prefixes().isEmpty() && !wanted.sharedNames()) {
            control.update(by, ownNamesKey(fresh.entry()), Boolean.class, old -> Optional.of(true));
        }
        try {
            return control.update(by, KEY + wanted.name(), Stored.class, old -> old.or(() -> Optional.of(fresh)))
                    .filter(fresh::equals)
                    .map(stored -> new Created(secret, null));
        } catch (AwaitsApprovalException pending) {
            return Optional.of(new Created(secret, pending.command()));
        }
    }

    /** @return empty if no token of that name was made by command */
    public Optional<Entry> revoke(Caller by, String name) {
        return control.update(
                        by,
                        KEY + name,
                        Stored.class,
                        old -> old.map(stored -> stored.hash() == null ? stored : revoked(stored.entry(), by)))
                .map(this::shown);
    }

    /**
     * Ends a suspension. A revoked token stays revoked.
     *
     * @return empty if no token of that name was made by command
     */
    public Optional<Entry> reinstate(Caller by, String name) {
        return control.update(
                        by,
                        KEY + name,
                        Stored.class,
                        old -> old.map(stored -> isSuspended(stored)
                                ? new Stored(stored.entry(), stored.hash(), RestoreCount.in(view))
                                : stored))
                .map(this::shown);
    }

    private Stored revoked(Entry old, Caller by) {
        return new Stored(
                new Entry(
                        old.name(),
                        old.scopes(),
                        old.prefixes(),
                        null,
                        State.REVOKED,
                        old.createdAt(),
                        old.createdBy(),
                        old.expiresAt(),
                        now(),
                        by.origin().token()),
                null,
                0);
    }

    public Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.MILLIS);
    }
}
