package dev.twinbook.app.cli.finance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.EachNode;
import dev.twinbook.app.cli.common.PlainText;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.QueryString;
import dev.twinbook.schemas.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "payment-file",
        description = "Put a channel's waiting payouts in a new file for its bank.",
        footer = "  twinbook payment-file sepa --out payouts.xml")
final class PaymentFileCommand extends Subcommand {
    @Mixin
    private final Target target = new Target();

    @Parameters(paramLabel = "CHANNEL", description = "A channel that pays by file.")
    private String channel = "";

    @Option(names = "--out", paramLabel = "FILE", description = "Where to write it.")
    private @Nullable Path file;

    @Option(names = "--again", paramLabel = "ID", description = "Write that earlier file again, with the same bytes.")
    private @Nullable String again;

    @Option(names = "--list", description = "List the files that were made.")
    private boolean list;

    @Option(names = "--dry-run", description = "List the waiting payouts, and change nothing.")
    private boolean dryRun;

    @Option(
            names = "--confirm",
            description = "After a restore or an accepted loss: the bank has none of the waiting payouts.")
    private boolean confirm;

    @Option(names = "--json", description = "Print JSON, in minor units.")
    private boolean json;

    @Override
    public Integer call() {
        if (list || dryRun) {
            if (confirm || again != null || (list && dryRun)) {
                throw Failure.usage("--list and --dry-run go with neither each other, --again nor --confirm");
            }
            return list ? listFiles() : listWaiting();
        }
        if (file == null && (!confirm || again != null)) {
            throw Failure.usage("give --out FILE, or one of --list, --dry-run and --confirm");
        }
        if (confirm) {
            run("confirm", null);
            err().println("The waiting payouts are confirmed.");
        }
        return file == null ? 0 : write(file.toAbsolutePath());
    }

    private int listFiles() {
        JsonNode files = run("list", null);
        if (json) {
            out().println(files);
        } else if (files.path("files").isEmpty()) {
            out().println("No file has been made.");
        } else {
            files.path("files")
                    .forEach(each ->
                            out().println(describe(each) + (each.path("written").asBoolean() ? "" : ", not written")));
        }
        return 0;
    }

    private int listWaiting() {
        JsonNode backlog = run("waiting", null);
        out().println(
                        json
                                ? backlog
                                : backlog.path("waiting").isEmpty()
                                        ? "No payout is waiting."
                                        : PlainText.of(MajorUnits.of(backlog)));
        return requireAllSets(backlog);
    }

    /** The scratch file comes first, so that a folder that cannot be written is found before any payout is filed. */
    private int write(Path path) {
        if (Files.isDirectory(path)) {
            throw Failure.usage(path + " is a folder; give a file's name");
        }
        try {
            Path scratch = Files.createTempFile(path.getParent(), ".payment-file", ".tmp");
            try {
                return again == null ? writeNew(scratch, path) : writeAgain(again, scratch, path);
            } finally {
                Files.deleteIfExists(scratch);
            }
        } catch (IOException e) {
            throw Failure.usage("cannot write " + path + " (" + e + "); --list shows whether a file was made");
        }
    }

    private int writeNew(Path scratch, Path path) throws IOException {
        JsonNode made;
        if (Files.exists(path) && Files.size(path) > 0) {
            made = run("waiting", null);
            if (!made.path("waiting").isEmpty()) {
                throw Failure.usage(path + " exists, and may be a file that the bank still needs; give another name");
            }
        } else {
            made = run("make", null);
        }
        if (made.has("file")) {
            String id = made.at("/file/id").asText();
            try {
                store(id, scratch, path);
            } catch (Failure e) {
                err().println("twinbook: the file " + id + " is made; write it with --again " + id);
                throw e;
            }
        }
        List<String> unwritten = run("list", null)
                .path("files")
                .valueStream()
                .filter(each -> !each.path("written").asBoolean())
                .map(each -> each.path("id").asText())
                .toList();
        if (json) {
            Map<String, Object> result = new LinkedHashMap<>(Map.of("payouts", 0));
            made.path("file").properties().forEach(field -> result.put(field.getKey(), field.getValue()));
            result.remove("written");
            result.put("still_waiting", made.path("still_waiting").asInt());
            result.put("unwritten", unwritten);
            out().println(Json.write(result));
        } else {
            out().println(
                            made.has("file")
                                    ? "Wrote " + path + ": " + describe(made.path("file"))
                                    : "No payout is waiting.");
        }
        if (made.path("still_waiting").asInt() > 0) {
            err().println("note: " + made.path("still_waiting") + " more payouts wait for another file");
        }
        unwritten.forEach(id -> err().println("note: the file " + id
                + " was made, but may not have been written; if the bank lacks it, use --again " + id));
        return requireAllSets(made);
    }

    private int writeAgain(String id, Path scratch, Path path) throws IOException {
        store(id, scratch, path);
        out().println(json ? Json.write(Map.of("id", id)) : "Wrote " + path + ": the file " + id + " again");
        return 0;
    }

    /** Half a file never has the final name. */
    private void store(String id, Path scratch, Path path) throws IOException {
        byte[] gzip = run("content", id).path("gzip").binaryValue();
        try (InputStream xml = new GZIPInputStream(new ByteArrayInputStream(gzip));
                FileChannel disk = FileChannel.open(scratch, StandardOpenOption.WRITE)) {
            xml.transferTo(Channels.newOutputStream(disk));
            disk.force(true);
        }
        Files.move(scratch, path, StandardCopyOption.ATOMIC_MOVE);
        run("written", id);
    }

    private static int requireAllSets(JsonNode result) {
        if (!result.path("unreachable").isEmpty()) {
            throw Failure.unreachable("the Sets " + result.path("unreachable")
                    + " did not answer, so their payouts wait for a later file");
        }
        return 0;
    }

    private static String describe(JsonNode made) {
        return "the file %s, with %s %s of %s %s in all"
                .formatted(
                        made.path("id").asText(),
                        made.path("payouts"),
                        made.path("payouts").asLong() == 1 ? "payout" : "payouts",
                        BigDecimal.valueOf(made.path("sum").asLong(), 2),
                        made.path("currency").asText());
    }

    private JsonNode run(String task, @Nullable String id) {
        QueryString query =
                new QueryString().with("channel", channel).with("task", task).with("id", id);
        return EachNode.onAny(target, "payment-file" + query, out(), err());
    }
}
