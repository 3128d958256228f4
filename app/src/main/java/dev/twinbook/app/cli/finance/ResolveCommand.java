package dev.twinbook.app.cli.finance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.PlainText;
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
        description = "Close breaks with a note and perhaps an adjusting entry, or book what they suggest.",
        footer = "  twinbook resolve 3 --channel sandbox --note 'monthly fee' --adjust bank-fees")
final class ResolveCommand extends Subcommand {
    private record Resolution(
            List<Long> breaks,
            @Nullable String note,
            @Nullable String adjust) {}

    @Mixin
    private final SubjectOptions subject = new SubjectOptions();

    @Parameters(paramLabel = "BREAK", arity = "1..*", description = "Their ids.")
    private List<Long> ids = List.of();

    @Option(names = "--note", paramLabel = "TEXT", description = "Why they differ.")
    private @Nullable String note;

    @Option(names = "--adjust", paramLabel = "ACCOUNT", description = "Book the differences against this account.")
    private @Nullable String adjust;

    @Option(
            names = "--book-suggested",
            description = "Book the chargeback or the return that each suggests, in place of a note.")
    private boolean bookSuggested;

    @Option(names = "--json", description = "Print JSON, in minor units.")
    private boolean json;

    @Override
    public Integer call() {
        String query = subject.requiredQuery();

        if (bookSuggested ? note != null || adjust != null : note == null) {
            throw Failure.usage("give --note and perhaps --adjust, or else --book-suggested");
        }
        JsonNode answer = subject.admin()
                .postJson(
                        (bookSuggested ? "/v1/breaks/book" : "/v1/breaks/resolve") + query,
                        new Resolution(ids, note, adjust))
                .orFail();
        if (!json && answer.has("awaiting_approval")) {
            out().println("The breaks close once someone else runs: twinbook approve "
                    + PlainText.printable(answer.get("awaiting_approval").asText()));
            return 0;
        }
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
