package dev.twinbook.audit.drill;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A drill's report as one HTML page, which needs no other file and runs no script. */
public final class DrillPage {
    private static final String PAGE = """
            <!doctype html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <title>Twinbook recovery drill</title>
            <style>
            body { font: 15px/1.5 system-ui, sans-serif; color: #1c2430; max-width: 64rem; margin: 2rem auto; padding: 0 1rem }
            table { border-collapse: collapse; width: 100%%; font-variant-numeric: tabular-nums }
            th, td { text-align: left; vertical-align: top; padding: .35rem .6rem; border-bottom: 1px solid #d5dae1 }
            td.long { overflow-wrap: anywhere; font: 13px/1.6 ui-monospace, monospace }
            .passed, .failed { padding: .7rem 1rem; border-left: 5px solid; font-weight: 600 }
            .passed { background: #e8f6ec; color: #14602c }
            .failed { background: #fdecea; color: #9b1c13 }
            </style>
            </head>
            <body>
            <h1>Recovery drill</h1>
            <p class="%s">%s</p>
            <p>The source was restored into new servers and replayed through the writer, Kafka, Redis and the SQL tables.
            Every account and order in the writer's state, Redis and SQL was then compared with a separate replay of the
            source. No bank or merchant was called, and nothing live was changed.</p>
            %s
            <h2>Sets</h2>
            <p>Each hash is the SHA-256 of a Set's last batch, and covers every batch before it. Later events are those
            that the copy wrote by itself, as deadlines passed.</p>
            %s
            %s
            </body>
            </html>
            """;

    private static final int LONG_TEXT = 40;

    private DrillPage() {}

    public static String of(DrillReport report) {
        String facts = DrillText.facts(report).entrySet().stream()
                .map(fact -> "<tr><th>" + fact.getKey() + "</th>" + cell(fact.getValue()) + "</tr>\n")
                .collect(Collectors.joining("", "<table>\n", "</table>"));
        String sets = table(
                List.of(
                        "Set",
                        "Events",
                        "Accounts",
                        "Orders",
                        "Documents",
                        "Later events",
                        "Hash in the source",
                        "Hash in the copy"),
                report.sets().stream()
                        .map(set -> List.of(
                                set.set(),
                                DrillText.count(set.events()),
                                DrillText.count(set.accounts()),
                                DrillText.count(set.orders()),
                                DrillText.count(set.documents()),
                                DrillText.count(set.laterEvents()),
                                set.sourceHash(),
                                set.copyHash())));
        String differences = table(
                List.of("Set", "Store", "Subject", "Expected", "Found"),
                report.differences().stream()
                        .map(one -> List.of(
                                one.set(),
                                one.store(),
                                one.subject(),
                                DrillText.shown(one.expected()),
                                DrillText.shown(one.found()))));
        return PAGE.formatted(
                report.passed() ? "passed" : "failed",
                DrillText.verdict(report),
                facts,
                sets,
                report.passed() ? "" : "<h2>Differences</h2>\n" + differences);
    }

    private static String table(List<String> columns, Stream<List<String>> rows) {
        return "<table>\n<tr><th>" + String.join("</th><th>", columns) + "</th></tr>\n"
                + rows.map(row -> row.stream().map(DrillPage::cell).collect(Collectors.joining("", "<tr>", "</tr>\n")))
                        .collect(Collectors.joining())
                + "</table>";
    }

    private static String cell(String text) {
        String escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        return (text.length() > LONG_TEXT ? "<td class=\"long\">" : "<td>") + escaped + "</td>";
    }
}
