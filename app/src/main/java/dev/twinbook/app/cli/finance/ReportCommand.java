package dev.twinbook.app.cli.finance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.twinbook.admin.finance.ReportApi;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.client.QueryString;
import dev.twinbook.schemas.EnumNames;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Print a report on all Sets, at one consistent cut.",
        footer = "  twinbook report settlement --day 2026-01-31 --zone Asia/Shanghai --out january-31.xlsx")
final class ReportCommand extends Subcommand {
    private enum Format {
        TEXT,
        CSV,
        JSON,
        XLSX
    }

    private static final int CHUNK = 1 << 16;

    @Mixin
    private final Target target = new Target();

    @Parameters(
            paramLabel = "REPORT",
            description =
                    "balance-sheet, income-statement, general-ledger, trial-balance, statement, settlement or journal.")
    private String report = "";

    @Option(names = "--day", paramLabel = "DATE", description = "One day, such as 2026-01-31 (default: all time).")
    private @Nullable String day;

    @Option(names = "--month", paramLabel = "MONTH", description = "One month, such as 2026-01.")
    private @Nullable String month;

    @Option(names = "--from", paramLabel = "DATE", description = "The first day.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "DATE", description = "The last day.")
    private @Nullable String to;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "The days' time zone (default: the configured one, else UTC).")
    private @Nullable String zone;

    @Option(
            names = "--by",
            paramLabel = "BASIS",
            description = "effective or booked: which date counts (default: effective, but booked for one closed day).")
    private @Nullable String by;

    @Option(names = "--prefix", paramLabel = "TEXT", description = "Only accounts whose names start with this.")
    private @Nullable String prefix;

    @Option(
            names = "--exclude-prefix",
            paramLabel = "TEXT",
            description = "Leave out accounts whose names start with this, such as wallets.")
    private @Nullable String excludePrefix;

    @Option(names = "--set", paramLabel = "SET", description = "Only this Set's accounts.")
    private @Nullable String set;

    @Option(names = "--account", paramLabel = "ID", description = "Only this account. A statement needs it.")
    private @Nullable String account;

    @Mixin
    private final ChartOptions chart = new ChartOptions();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description =
                    "text, csv, json or xlsx (default: by the name of --out, else text). JSON is in minor units, the others in major.")
    private @Nullable Format format;

    @Option(names = "--json", description = "The same as --format json.")
    private boolean json;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Write to this file, which is replaced only by a whole report.")
    private @Nullable Path file;

    @Override
    public Integer call() {
        Format chosen = format();
        QueryString query = new QueryString()
                .with("day", day)
                .with("month", month)
                .with("by", by)
                .with("prefix", prefix)
                .with("exclude_prefix", excludePrefix)
                .with("set", set)
                .with("from", from)
                .with("to", to)
                .with("zone", zone)
                .with("account", account)
                .with("format", EnumNames.of(chosen));
        byte[] rates = chart.addTo(query);
        HttpCalls.Download download = target.api().download("/v1/reports/" + HttpCalls.segment(report) + query, rates);
        try (InputStream body = download.body()) {
            if (file != null) {
                save(body, file);
            } else if (chosen == Format.XLSX) {
                body.transferTo(new FileOutputStream(FileDescriptor.out));
            } else {
                print(new InputStreamReader(body, UTF_8));
            }
        } catch (IOException e) {
            throw Failure.usage("cannot write " + (file == null ? "the report" : file) + ": " + e.getMessage());
        }
        return download.headers().getOrDefault(ReportApi.BALANCED, List.of()).contains("false") ? Failure.FOUND : 0;
    }

    private Format format() {
        if (json && format != null && format != Format.JSON) {
            throw Failure.usage("give only one of --json and --format");
        }
        if (json || format != null) {
            return format == null ? Format.JSON : format;
        }
        String name = String.valueOf(file).toUpperCase(Locale.ROOT);
        return Stream.of(Format.values())
                .filter(each -> name.endsWith("." + each))
                .findFirst()
                .orElse(Format.TEXT);
    }

    /** It stops when nobody reads on, as after {@code | head}. */
    private void print(Reader text) throws IOException {
        char[] chunk = new char[CHUNK];
        for (int length = text.read(chunk); length >= 0; length = text.read(chunk)) {
            out().write(chunk, 0, length);
            if (out().checkError()) {
                throw new IOException("standard output takes no more");
            }
        }
    }

    private static void save(InputStream body, Path file) throws IOException {
        Path place = Files.isRegularFile(file) && !file.startsWith("/dev") ? file.toRealPath() : file.toAbsolutePath();
        if (Files.exists(place) && !Files.isRegularFile(place, LinkOption.NOFOLLOW_LINKS)) {
            copy(body, place);
            return;
        }
        Path folder = requireNonNull(place.getParent());
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new IOException(folder + " is not a folder that can be written to");
        }
        Path part = Files.createTempFile(folder, ".report", ".part");
        try {
            copy(body, part);
            Files.move(part, place, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(part);
        }
    }

    private static void copy(InputStream body, Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            body.transferTo(out);
        }
    }
}
