package dev.twinbook.app.cli.finance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.PlainText;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.finance.reconcile.BreakView;
import dev.twinbook.schemas.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "breaks",
        description = "List the open differences between statements and the books, oldest first.",
        footer = "  twinbook breaks --channel sandbox")
final class BreaksCommand extends Subcommand {
    @Mixin
    private final SubjectOptions subject = new SubjectOptions();

    @Option(names = "--closed", description = "List those that were lately cleared or resolved instead.")
    private boolean closed;

    @Option(
            names = "--undo",
            description =
                    "Take back your latest import or resolution of that channel or account instead, and reverse its adjusting entry.")
    private boolean undo;

    @Option(
            names = "--change",
            paramLabel = "ID",
            description = "With --undo: take back only this change, whose id 'reconcile' or 'resolve' printed.")
    private @Nullable Long change;

    @Option(names = "--json", description = "Print JSON with both sides of each, in minor units.")
    private boolean json;

    @Override
    public Integer call() {
        if (undo) {
            undo();
            return 0;
        }
        if (change != null) {
            throw Failure.usage("--change goes with --undo");
        }
        HttpCalls admin = subject.admin();
        List<BreakView> breaks = new ArrayList<>();
        for (String offset = "0"; !offset.isEmpty(); ) {
            JsonNode page = admin.get("/v1/breaks"
                            + subject.query()
                                    .with("state", closed ? "closed" : "open")
                                    .with("offset", offset))
                    .orFail();
            breaks.addAll(List.of(Json.MAPPER.convertValue(page.get("breaks"), BreakView[].class)));
            offset = page.path("next").asText();
        }
        if (json) {
            out().println(Json.write(Map.of("breaks", breaks)));
        } else {
            out().println(breaks.isEmpty() ? "There is no such break." : ReconciliationText.of(breaks, true));
        }
        return closed || breaks.isEmpty() ? 0 : Failure.FOUND;
    }

    private static long ownLatestChange(HttpCalls admin, String path) {
        JsonNode latest = admin.post(path + "&dry_run=true", new byte[0]).orFail();
        long id = latest.path("change").asLong();
        if (!latest.path("own").asBoolean()) {
            throw Failure.usage("another token made the latest change; to take back "
                    + PlainText.printable(latest.path("undone").asText()) + ", give --change " + id);
        }
        return id;
    }

    /** The request always names its change, because it may be sent again when an answer is lost. */
    private void undo() {
        String path = "/v1/reconciliations/undo" + subject.requiredQuery();
        HttpCalls admin = subject.admin();
        long id = change != null ? change : ownLatestChange(admin, path);
        JsonNode answer;
        try {
            answer = admin.post(path + "&change=" + id, new byte[0]).orFail();
        } catch (Failure e) {
            throw e.exitCode() == Failure.UNREACHABLE
                    ? Failure.unreachable(
                            e.getMessage() + ". It may have been taken back, so run it again with --change " + id)
                    : e;
        }
        if (json) {
            out().println(answer);
            return;
        }
        out().println("Took back " + PlainText.printable(answer.path("undone").asText()) + " (change " + id + ").");
        answer.path("adjustments")
                .forEach(each -> out().println("Reversed its entry " + PlainText.printable(each.asText()) + "."));
    }
}
