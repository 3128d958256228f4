package dev.twinbook.admin;

import static dev.twinbook.runtime.job.Progress.UNWATCHED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.audit.backup.BackedUpLogs;
import dev.twinbook.audit.backup.Backup;
import dev.twinbook.audit.backup.BooksProfile;
import dev.twinbook.audit.backup.CityLogs;
import dev.twinbook.audit.restore.Restore;
import dev.twinbook.audit.restore.RestorePoint;
import dev.twinbook.gateway.access.Identity;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.access.TokenStore;
import dev.twinbook.gateway.access.Tokens;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.OneCitySession;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.writer.SetWriter;
import dev.twinbook.ledger.writer.WriterSettings;
import dev.twinbook.projections.cut.Cuts;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.Lease;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.sandbox.TestServers;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class RestoredTokensTest {
    private static final Caller ADMIN = Caller.system("here");
    private static final String CONFIGURED = "the configured secret";

    @Test
    void afterEachRestoreATokenWorksOnlyOnceItIsReinstated(@TempDir Path folder) {
        String shop;
        String stolen;
        String later;
        try (City live = new City(folder.resolve("live"), null)) {
            shop = live.create("shop");
            stolen = live.create("stolen");
            live.backUp(folder.resolve("first"));
            live.tokens.revoke(ADMIN, "stolen");
        }
        try (City restored = new City(folder.resolve("restored"), folder.resolve("first"))) {
            assertThat(restored.working(CONFIGURED, shop, stolen)).containsExactly("operations");
            assertThat(restored.tokens.entries())
                    .extracting(TokenStore.Entry::state)
                    .containsExactly(
                            TokenStore.State.CONFIGURED, TokenStore.State.SUSPENDED, TokenStore.State.SUSPENDED);

            restored.tokens.reinstate(ADMIN, "shop");
            later = restored.create("later");
            assertThat(restored.working(shop, stolen, later)).containsExactly("shop", "later");
            restored.backUp(folder.resolve("second"));
        }
        try (City again = new City(folder.resolve("again"), folder.resolve("second"))) {
            assertThat(again.working(shop, stolen, later)).isEmpty();
        }
    }

    @Test
    void onlyATokenThatAskedForThemOrThatTheFirstReleaseStoredHasSharedNames(@TempDir Path folder) {
        try (City city = new City(folder, null)) {
            String released = """
                    {"entry":{"name":"old","scopes":["write"],"prefixes":["shop"],"state":"active",\
                    "created_at":"2026-12-01T00:00:00Z","created_by":"operations"},"hash":"%s","restores":0}""";
            city.control.append(ADMIN, "tokens/old", released.formatted(Tokens.hash("old secret")));
            Set<Scope> write = Set.of(Scope.WRITE);
            String own = city.tokens
                    .create(ADMIN, new Identity("own", write, List.of("a.")))
                    .orElseThrow()
                    .secret();
            String shared = city.tokens
                    .create(ADMIN, new Identity("shared", write, List.of("b."), true))
                    .orElseThrow()
                    .secret();
            assertThat(city.tokens.create(ADMIN, new Identity("old", write, List.of("c."))))
                    .isEmpty();

            assertThat(Stream.of("old secret", own, shared)
                            .map(secret -> city.tokens
                                    .withHash(Tokens.hash(secret))
                                    .orElseThrow()
                                    .sharedNames()))
                    .containsExactly(true, false, true);
            assertThat(city.tokens.entries())
                    .extracting(TokenStore.Entry::sharedNames)
                    .containsExactly(true, null, false, true);
            // A node of the first release refuses a field that it does not know.
            assertThat(city.view.setting("tokens/own").value()).contains("a.").doesNotContain("shared_names");
        }
    }

    /** A control Set and its writer, on a database of their own. */
    static final class City implements AutoCloseable {
        final TokenStore tokens;
        final ControlView view;
        final ControlWriter control;
        private final Database database =
                new Database(new PostgresSettings(TestServers.freshDatabase().uri()), "test", 4, Duration.ofMinutes(1));
        private final SetWriter writer;

        City(Path state, @Nullable Path backup) {
            PostgresLog log = new PostgresLog(database);
            log.install();
            if (backup != null) {
                RestorePoint point = RestorePoint.in(BackedUpLogs.open(backup, UNWATCHED), null, UNWATCHED);
                new Restore(point, Map.of("here", database), null).run(UNWATCHED);
            }
            String set = Names.CONTROL_SET;
            writer = new SetWriter(
                    new WriterSettings(set, "here", ZoneOffset.UTC, state),
                    () -> OneCitySession.open(set, log, new Lease(database, set, "node", Clock.systemUTC())),
                    log,
                    new SimpleMeterRegistry());
            view = new ControlView(log);
            control = new ControlWriter(view, writer);
            new SetDirectory(view).add(control, ADMIN, List.of(new SetSpec("a", "here", null, false)));
            tokens = new TokenStore(Map.of(CONFIGURED, identity("operations")), view, control, InstantSource.system());
        }

        private static Identity identity(String name) {
            return new Identity(name, Set.of(Scope.READ), List.of());
        }

        String create(String name) {
            return tokens.create(ADMIN, identity(name)).orElseThrow().secret();
        }

        List<String> working(String... secrets) {
            return Stream.of(secrets)
                    .flatMap(secret -> tokens.withHash(Tokens.hash(secret)).stream())
                    .map(Identity::name)
                    .toList();
        }

        void backUp(Path folder) {
            BooksProfile profile = new BooksProfile(List.of("here"), ZoneOffset.UTC, Map.of(), false);
            Backup.take(new CityLogs(database, new Cuts(database, false), profile), folder, UNWATCHED);
        }

        @Override
        public void close() {
            writer.close();
            database.close();
        }
    }
}
