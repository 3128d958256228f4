package dev.twinbook.finance.reconcile.source;

import dev.twinbook.finance.statement.read.StatementProfile;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.time.LedgerClock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node's desks, on its SQL tables and the control Set. */
public final class ReconciliationSources {
    private static final String HEADS = "reconciliation/";
    private static final String PROFILES = "statement-profile/";

    private static final String AWAITED = "awaited-change/";

    /** Every part has this one key, so that a node's view and a writer's state hold only the last. */
    private static final String PARTS = "attachment";

    /** What a deployment's configuration says. */
    public record Settings(
            ZoneId zone,
            Map<String, Integer> assets,
            Set<String> channels,
            Map<String, StatementPayouts> fileChannels) {
        public Settings(ZoneId zone, Map<String, Integer> assets, Set<String> channels) {
            this(zone, assets, channels, Map.of());
        }
    }

    private final EntryTables tables;
    private final Runnable awaitTables;
    private final ControlView view;
    private final ControlWriter control;
    private final Settings settings;

    /** @param awaitTables returns once the SQL tables hold all that was acknowledged */
    public ReconciliationSources(
            Database database, Runnable awaitTables, ControlView view, ControlWriter control, Settings settings) {
        this.tables = new EntryTables(database, settings.zone());
        this.awaitTables = awaitTables;
        this.view = view;
        this.control = control;
        this.settings = settings;
    }

    /** One for each subject that has had a statement. */
    public List<ReconciliationSource.Head> heads() {
        view.refresh();
        return knownHeads();
    }

    /** The same without asking the log, so perhaps a moment behind. */
    public List<ReconciliationSource.Head> knownHeads() {
        return view.list(HEADS, ReconciliationSource.Head.class);
    }

    /** @param profile how to read the subject's later statements; null removes the saved one */
    public void saveProfile(Subject subject, Caller caller, @Nullable StatementProfile profile) {
        control.update(
                caller, PROFILES + subject.title(), StatementProfile.class, saved -> Optional.ofNullable(profile));
    }

    /** The changes that wait for an approval, perhaps a moment behind. */
    public <T> List<T> awaited(Class<T> type) {
        return view.list(AWAITED, type);
    }

    /** @param change null removes it */
    public <T> void storeAwaited(Caller caller, String key, Class<T> type, @Nullable T change) {
        control.update(caller, AWAITED + key, type, stored -> Optional.ofNullable(change));
    }

    public ZoneId zone() {
        return settings.zone();
    }

    /** The payments through the subject's channels that have one of these names, and all else of their orders. */
    public BankMovements bankMovements(Subject subject, Set<String> names, LocalDate since) {
        awaitTables.run();
        return tables.bankMovements(subject, names, since);
    }

    public ReconciliationSource of(Subject subject, Caller caller) {
        return new Local(subject, caller);
    }

    private final class Local implements ReconciliationSource {
        private final Subject subject;
        private final Caller caller;
        private final String key;

        Local(Subject subject, Caller caller) {
            this.subject = subject;
            this.caller = caller;
            this.key = HEADS + subject.title();
        }

        @Override
        public Opened open() {
            view.refresh();
            Head head = view.get(key, Head.class).orElse(null);
            if (head == null) {
                awaitTables.run();
            }
            Map<String, String> accounts = tables.accounts(subject);
            List<String> currencies = accounts.values().stream().distinct().toList();
            if (head == null) {
                requireKnown(accounts.keySet());
            }
            return new Opened(
                    subject,
                    head,
                    settings.zone(),
                    settings.assets(),
                    currencies,
                    caller.origin().token(),
                    view.get(PROFILES + subject.title(), StatementProfile.class).orElse(null),
                    LedgerClock.now());
        }

        private void requireKnown(Set<String> accounts) {
            for (String account : subject.accounts()) {
                if (!accounts.contains(account)) {
                    throw new IllegalArgumentException("there is no account " + account);
                }
            }
            for (String channel : subject.channels()) {
                if (!settings.channels().contains(channel)
                        && accounts.stream()
                                .noneMatch(account -> subject.channelOf(account).equals(Optional.of(channel)))) {
                    throw new IllegalArgumentException("there is no channel " + channel);
                }
            }
        }

        @Override
        public List<Head> overlapping() {
            return heads().stream()
                    .filter(head ->
                            !head.subject().equals(subject) && head.subject().overlaps(subject))
                    .toList();
        }

        @Override
        public List<Span> spans(Between times) {
            awaitTables.run();
            return tables.spans(subject, times);
        }

        @Override
        public List<Posted> entries(Range range) {
            return tables.entries(range);
        }

        @Override
        public boolean paysByFile() {
            return subject.channels().stream().anyMatch(settings.fileChannels()::containsKey);
        }

        @Override
        public List<StatementPayouts.Found> bookPayouts(StatementPayouts.Request request) {
            if (!paysByFile()) {
                throw new IllegalArgumentException("the " + subject.title() + " does not pay by file");
            }
            List<List<StatementPayouts.Found>> byChannel = subject.channels().stream()
                    .flatMap(
                            channel -> Stream.ofNullable(settings.fileChannels().get(channel)))
                    .map(payouts -> payouts.book(caller, request))
                    .toList();
            return IntStream.range(0, request.lines().size())
                    .mapToObj(line -> new StatementPayouts.Found(byChannel.stream()
                            .flatMap(found -> found.get(line).payouts().stream())
                            .toList()))
                    .toList();
        }

        @Override
        public long store(String part) {
            return control.append(caller, PARTS, part);
        }

        @Override
        public String part(long seq) {
            return view.valueAt(PARTS, seq).orElse("");
        }

        @Override
        public boolean commit(Commit commit) {
            Head next = commit.head();
            // A failover that loses commits may have taken parts back since they were stored.
            Stream.concat(commit.added().stream(), Stream.of(next.book())).forEach(added -> added.load(this));
            return control.update(
                            caller,
                            key,
                            Head.class,
                            commit.summary(),
                            stored -> stored.map(Head::revision).orElse(0L) == next.revision() - 1
                                    ? Optional.of(next)
                                    : stored)
                    .equals(Optional.of(next));
        }
    }
}
