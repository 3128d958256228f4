package dev.twinbook.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Status;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the manual to the code. Subcommands, keys and metrics have their tests beside that code's. */
class ManualTest {
    private static final Page INDEX = Page.of("README.md");
    private static final Page COMMANDS = Page.of("reference/commands.md");

    @Test
    void everyLinkLeadsToAFileAndItsHeading() throws IOException {
        List<Page> pages = new ArrayList<>(pages());
        pages.addAll(List.of(Page.of("../README.md"), Page.of("../CONTRIBUTING.md")));

        assertThat(pages.stream()
                        .flatMap(page -> page.links().stream()
                                .filter(link -> !resolves(page, link))
                                .map(link -> page.file() + ": " + link)))
                .isEmpty();
    }

    @Test
    void theDistributionHasEveryFileThatALinkLeadsTo() throws IOException {
        List<PathMatcher> shipped = Page.found(
                        "<include>(.*)</include>", Files.readString(Path.of("src/dist/archive.xml")))
                .map(glob -> FileSystems.getDefault().getPathMatcher("glob:../" + glob))
                .toList();

        assertThat(Stream.concat(pages().stream(), Stream.of(Page.of("../README.md"), Page.of("../CONTRIBUTING.md")))
                        .flatMap(page -> page.links().stream()
                                .map(link -> page.target(link).file())))
                .allMatch(file -> shipped.stream().anyMatch(glob -> glob.matches(file)));
    }

    private static boolean resolves(Page page, String link) {
        Page target = page.target(link);
        int anchor = link.indexOf('#');
        return Files.exists(target.file()) && (anchor < 0 || target.anchors().contains(link.substring(anchor + 1)));
    }

    @Test
    void theIndexHasEveryPage() throws IOException {
        List<Page> listed = INDEX.links().stream().map(INDEX::target).toList();

        assertThat(pages()).filteredOn(page -> !listed.contains(page)).containsExactly(INDEX);
    }

    @Test
    void theReferenceHasExactlyTheReasonsStatusesAndEventTypes() {
        assertThat(names(COMMANDS, "Reasons")).containsExactlyInAnyOrderElementsOf(spelt(Reason.values()));
        assertThat(names(COMMANDS, "Replies")).containsExactlyInAnyOrderElementsOf(spelt(Status.values()));
        assertThat(names(Page.of("reference/events.md"), "Types"))
                .containsExactlyInAnyOrderElementsOf(spelt(EventType.values()));
    }

    @Test
    void theReferenceHasExactlyTheTypesOfCommand() throws IOException {
        String source =
                Files.readString(Path.of("../ledger/src/main/java/dev/twinbook/ledger/command/CommandTypes.java"));
        String firstSwitch = source.substring(0, source.indexOf("default ->"));

        assertThat(names(COMMANDS, "Types"))
                .containsExactlyInAnyOrderElementsOf(
                        Page.found("case \"(\\w+)\"", firstSwitch).toList());
    }

    @Test
    void theReferenceHasEveryGroupOfCalls() throws IOException {
        String description = Files.readString(Path.of("src/main/resources/api/openapi.yaml"));

        assertThat(Page.of("reference/http.md").text())
                .contains(Page.found("(?m)^  (/v1/[\\w-]+|/\\w+)", description).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            `id`                         | schemas.command.CommandLimits     | ID
            a name                       | schemas.command.CommandLimits     | NAME
            `reference`                  | schemas.command.CommandLimits     | REFERENCE
            `legs`                       | schemas.command.CommandLimits     | LEGS
            `metadata`                   | schemas.command.CommandLimits     | METADATA_KEYS
            `metadata`                   | schemas.command.CommandLimits     | METADATA_LENGTH
            the length of `metadata`     | schemas.command.CommandLimits     | METADATA_OVER_LEGS
            a document's                 | schemas.command.CommandLimits     | DOCUMENT_BYTES
            under way to one other node  | gateway.rpc.RpcClient             | MAX_ITEMS_UNDER_WAY
            under way to one other node  | gateway.rpc.RpcClient             | MAX_BYTES_UNDER_WAY
            held while Sets change       | gateway.routing.Router            | DEFAULT_HOLD
            connections to a node's lane | gateway.rpc.RpcServer             | MAX_CONNECTIONS
            Sets that `add-set`          | admin.api.SetsApi                 | MAX_SETS
            an HTTP body                 | gateway.http.Body                 | MAX_BYTES
            an upload's wait             | gateway.protection.Uploads        | MAX_WAIT
            cached reads                 | gateway.cache.WriterFallback      | MAX_WAIT
            documents waiting            | gateway.cache.DocumentContents    | MAX_WAITING
            commands in an array         | schemas.json.CommandJson          | MAX_COMMANDS
            values in one Avro command   | schemas.registry.AvroBounds       | MAX_VALUES
            nesting                      | schemas.json.CommandJson          | MAX_NESTING
            the request line             | gateway.http.HttpPort             | MAX_REQUEST_LINE_BYTES
            bodies of unanswered         | gateway.http.Body                 | MAX_BYTES_IN_FLIGHT
            requests waiting             | gateway.http.HttpPort             | MAX_WAITING_FOR_WORKERS
            commands waiting             | ledger.writer.WriterQueue         | MAX_COMMANDS
            fresh reads waiting          | ledger.writer.WriterQueue         | MAX_QUERIES
            a writer's silence           | gateway.routing.Router            | DEFAULT_TIMEOUT
            reports being made           | admin.finance.ReportApi           | MAX_CONCURRENT
            a page of entries            | projections.sql.EntryQuery        | MAX_LIMIT
            a page of any other list     | gateway.api.Paging                | MAX_LIMIT
            the metadata, baskets        | schemas.event.TextLength          | OF_A_PAGE
            what a dry run's             | schemas.command.CommandLimits     | DRY_RUN_LEGS
            what a dry run's             | schemas.command.CommandLimits     | DRY_RUN_TEXT
            an idle connection           | gateway.http.HttpPort             | IDLE_LIMIT
            a Kafka record               | projections.kafka.Topics          | MAX_MESSAGE_BYTES
            tokens                       | gateway.api.TokenApi              | MAX_TOKENS
            a created token's            | gateway.api.TokenApi              | MAX_PREFIXES
            endpoints of one payee       | saga.notify.Webhooks              | MAX_PER_PAYEE
            an endpoint's URL            | saga.notify.AddressCheck          | MAX_URL
            a schema in                  | gateway.registry.SchemaPolicy     | MAX_SCHEMA_LENGTH
            versions in                  | gateway.registry.SchemaPolicy     | MAX_VERSIONS
            `--cities`                   | app.local.SandboxLayout           | MAX_CITIES
            `--sets`                     | app.local.SandboxLayout           | MAX_SETS
            `--nodes`                    | app.local.SandboxLayout           | MAX_NODES
            `--link-delay`               | app.local.SandboxLayout           | MAX_DELAY
            """)
    void aStatedLimitIsTheOneInForce(String row, String type, String constant) throws ReflectiveOperationException {
        Field limit = Class.forName("dev.twinbook." + type).getDeclaredField(constant);
        limit.setAccessible(true);

        assertThat(Page.found(
                        "(?m)^\\| " + Pattern.quote(row) + "[^|]*\\|([^|]*)",
                        Page.of("reference/limits.md").text()))
                .singleElement()
                .asString()
                .containsPattern(" (" + spellings(limit.get(null)) + ")[ ,;]");
    }

    private static String spellings(Object limit) {
        if (limit instanceof Duration time) {
            long millis = time.toMillis();
            return millis + " ms" + inUnits(millis, 1_000, "s") + inUnits(millis, 60_000, "minutes");
        }
        long count = ((Number) limit).longValue();
        return String.format(Locale.ROOT, "%,d", count)
                + inUnits(count, 1 << 10, "KiB")
                + inUnits(count, 1 << 20, "MiB");
    }

    private static String inUnits(long value, long unit, String name) {
        return value % unit == 0 ? "|" + value / unit + " " + name : "";
    }

    @Test
    void thePaymentsWayNamesRealClassesAndMethods() throws IOException {
        List<Path> sources = new ArrayList<>();
        for (String module :
                List.of("schemas", "runtime", "ledger", "order-saga", "replication", "projections", "gateway", "app")) {
            sources.addAll(files(Path.of("..", module, "src"), ".java"));
        }
        List<String> names = Page.code(Page.of("internals/payment.md").prose()).stream()
                .filter(name -> name.matches("[A-Z][a-z]\\w+(\\.(?!avsc)\\w+)?"))
                .toList();

        assertThat(names).isNotEmpty().allMatch(name -> {
            String[] parts = name.split("\\.", -1);
            return sources.stream()
                    .filter(source -> source.endsWith(parts[0] + ".java"))
                    .anyMatch(source ->
                            parts.length == 1 || new Page(source).text().contains(" " + parts[1] + "("));
        });
    }

    private static List<String> names(Page page, String heading) {
        return page.rows(heading).stream().flatMap(row -> row.names().stream()).toList();
    }

    private static List<String> spelt(Enum<?>[] constants) {
        return Arrays.stream(constants).map(EnumNames::of).toList();
    }

    private static List<Page> pages() throws IOException {
        return files(Page.MANUAL, ".md").stream().map(Page::new).toList();
    }

    private static List<Path> files(Path folder, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(ending)).toList();
        }
    }
}
