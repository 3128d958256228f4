package dev.twinbook.app.cli.finance;

import static dev.twinbook.app.cli.common.PlainText.printable;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.app.cli.common.PlainText;
import dev.twinbook.finance.reconcile.FolderResult;
import dev.twinbook.schemas.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Lays the result of a folder or an archive out for people. */
final class FolderText {
    private FolderText() {}

    static String of(FolderResult result) {
        if (result.single()) {
            return ReconciliationText.of(result.latest());
        }
        ObjectNode page = Json.MAPPER.createObjectNode();
        page.put("statements", result.name())
                .put("channel", result.latest().channel())
                .put("account", result.latest().account());
        if (result.latest().from() != null) {
            page.put(
                    "days so far",
                    result.latest().from() + " to " + result.latest().to());
        }
        page.put("skipped as known", result.skipped());
        ReconciliationText.putFees(page, result.bookedFees(), result.latest());
        ArrayNode rows = page.putArray("files");
        result.files()
                .forEach(file -> rows.addObject()
                        .put("file", file.file())
                        .put("from", Objects.toString(file.from(), ""))
                        .put("to", Objects.toString(file.to(), ""))
                        .put("lines", file.lines())
                        .put("new", file.newLines())
                        .put("taken for repeats", file.assumedRepeats())
                        .put("change", Objects.toString(file.change(), "")));
        List<String> blocks = new ArrayList<>(List.of(PlainText.of(page)));
        result.files().stream()
                .filter(file -> !file.repeats().isEmpty())
                .forEach(file -> blocks.add(printable(file.file()) + ": "
                        + ReconciliationText.repeats(file.assumedRepeats(), file.repeats(), result.latest())));
        blocks.addAll(ReconciliationText.findings(result.latest()));
        result.missing().forEach(gap -> blocks.add("Missing: " + printable(gap) + "."));
        blocks.add(verdict(result) + (result.latest().dryRun() ? " This was a dry run: nothing was imported." : ""));
        return String.join("\n\n", blocks);
    }

    private static String verdict(FolderResult result) {
        if (result.reconciled()) {
            return ReconciliationText.verdict(result.latest());
        }
        return (result.latest().reconciled() ? "Open breaks: 0." : ReconciliationText.verdict(result.latest()))
                + (result.missing().isEmpty() ? "" : " A statement is missing.")
                + (result.discrepancies().isEmpty() ? "" : " Not every file agrees with its own totals.")
                + (result.unreadable().isEmpty()
                        ? ""
                        : " Files not imported: " + result.unreadable().size() + ".");
    }
}
