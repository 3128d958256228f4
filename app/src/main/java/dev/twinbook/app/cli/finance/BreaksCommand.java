package dev.twinbook.app.cli.finance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.PlainText;
import dev.twinbook.app.cli.Subcommand;
import dev.twinbook.app.client.Api;
import dev.twinbook.audit.reconcile.BreakView;
import dev.twinbook.schemas.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "breaks",
        description = "List the open differences between statements and the books, oldest first.",
        footer = "  twinbook breaks --channel sandbox")
public final class BreaksCommand extends Subcommand {
    @Mixin
    private final SubjectOptions subject = new SubjectOptions();

    @Option(names = "--closed", description = "List those that were lately cleared or resolved instead.")
    private boolean closed;

    @Option(
            names = "--undo",
            description = "Take back the latest import or resolution of that channel or account instead.")
    private boolean undo;

    @Option(names = "--json", description = "Print JSON with both sides of each, in minor units.")
    private boolean json;

    @Override
    public Integer call() {
        if (undo) {
            String query = subject.requiredQuery();
            JsonNode answer = subject.admin()
                    .post("/v1/reconciliations/undo" + query, new byte[0])
                    .orFail();
            out().println(
                            json
                                    ? answer
                                    : "Took back "
                                            + PlainText.printable(
                                                    answer.path("undone").asText()) + ".");
            return 0;
        }
        Api admin = subject.admin();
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
}
