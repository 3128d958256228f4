package dev.twinbook.app.cli.finance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.finance.reconcile.BreakView;
import dev.twinbook.schemas.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "resolve",
        description = "Close breaks with a note, or one with an adjusting entry.",
        footer = "  twinbook resolve 3 --channel sandbox --note 'monthly fee' --adjust bank-fees")
final class ResolveCommand extends Subcommand {
    private record Resolution(
            List<Long> breaks, String note, @Nullable String adjust) {}

    @Mixin
    private final SubjectOptions subject = new SubjectOptions();

    @Parameters(paramLabel = "BREAK", arity = "1..*", description = "Their ids.")
    private List<Long> ids = List.of();

    @Option(names = "--note", paramLabel = "TEXT", required = true, description = "Why they differ.")
    private String note = "";

    @Option(names = "--adjust", paramLabel = "ACCOUNT", description = "Book the difference against this account.")
    private @Nullable String adjust;

    @Option(names = "--json", description = "Print JSON, in minor units.")
    private boolean json;

    @Override
    public Integer call() {
        String query = subject.requiredQuery();

        JsonNode answer = subject.admin()
                .postJson("/v1/breaks/resolve" + query, new Resolution(ids, note, adjust))
                .orFail();
        out().println(
                        json
                                ? answer
                                : ReconciliationText.of(
                                        List.of(Json.MAPPER.convertValue(answer.get("breaks"), BreakView[].class)),
                                        false));
        if (!json && answer.has("change")) {
            out().println("This is change " + answer.get("change") + ".");
        }
        return 0;
    }
}
