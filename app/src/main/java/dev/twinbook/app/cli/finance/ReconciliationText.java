package dev.twinbook.app.cli.finance;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.app.cli.common.PlainText;
import dev.twinbook.finance.reconcile.BreakView;
import dev.twinbook.finance.reconcile.ImportResult;
import dev.twinbook.finance.reconcile.Proof;
import dev.twinbook.finance.reconcile.source.Subject;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.json.Json;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays breaks and a reconciliation's result out for people. */
final class ReconciliationText {
    private static final int MAX_BREAKS = 100;
    private static final int MAX_REPEATS = 100;

    private ReconciliationText() {}

    static String of(ImportResult result) {
        ObjectNode page = Json.MAPPER.createObjectNode();
        page.put("statement", result.file()).put("channel", result.channel()).put("account", result.account());
        if (result.from() != null) {
            page.put("days so far", result.from() + " to " + result.to());
        }
        page.put("lines", result.lines() + ", of which " + result.newLines() + " new");
        result.matched()
                .forEach((rule, lines) ->
                        page.put("matched by " + EnumNames.of(rule).replace('_', ' '), lines));
        page.put("breaks cleared", result.cleared());
        putFees(page, result.bookedFees(), result);
        page.put("change", result.change());
        List<String> blocks = new ArrayList<>(List.of(PlainText.of(page)));
        if (result.assumedRepeats() > 0) {
            blocks.add(repeats(result.assumedRepeats(), result.repeats(), result));
        }
        blocks.addAll(findings(result));
        blocks.add(verdict(result) + (result.dryRun() ? " This was a dry run: nothing was imported." : ""));
        return String.join("\n\n", blocks);
    }

    static List<String> findings(ImportResult result) {
        List<String> blocks = new ArrayList<>();
        if (!result.breaks().isEmpty()) {
            blocks.add(of(result.breaks().stream().limit(MAX_BREAKS).toList(), false));
        }
        result.proofs().forEach(proof -> blocks.add(of(proof)));
        return blocks;
    }

    static void putFees(ObjectNode page, Map<String, BigInteger> fees, ImportResult latest) {
        if (!fees.isEmpty()) {
            page.put(latest.dryRun() ? "fees to book" : "fees booked", money(scales(latest), fees.entrySet().stream()));
        }
    }

    private static Map<String, Integer> scales(ImportResult result) {
        return result.proofs().stream().collect(Collectors.toMap(Proof::currency, Proof::scale));
    }

    static String repeats(int count, List<StatementEntry> first, ImportResult latest) {
        Map<String, Integer> scales = scales(latest);
        ObjectNode page = Json.MAPPER.createObjectNode();
        ArrayNode rows = page.putArray("repeats");
        first.stream()
                .limit(MAX_REPEATS)
                .forEach(line -> rows.addObject()
                        .put("line", line.line())
                        .put("date", line.date().toString())
                        .put("reference", line.reference())
                        .put(
                                "amount",
                                BigDecimal.valueOf(line.amount(), scales.getOrDefault(line.currency(), 0))
                                                .toPlainString()
                                        + " " + line.currency()));
        return "Lines taken for repeats: " + count
                + ". An earlier file had lines like them, and no id, time or balance shows whether they are the same."
                + (count > rows.size() ? " These are the first " + rows.size() + "." : "") + "\n"
                + PlainText.of(page);
    }

    static String verdict(ImportResult result) {
        if (result.reconciled()) {
            return result.breaks().isEmpty()
                    ? "Reconciled: no open break."
                    : "Reconciled so far. Entries that wait for the day's final statement: "
                            + result.breaks().size() + ".";
        }
        return "Open breaks: " + result.breaks().size() + "."
                + (result.breaks().size() > MAX_BREAKS ? " 'twinbook breaks' lists them all." : "")
                + (result.proofs().stream().allMatch(Proof::holds)
                        ? ""
                        : " Their balance does not follow from their lines: a statement is missing or incomplete.")
                + (result.discrepancies().isEmpty() ? "" : " The file disagrees with its own totals.");
    }

    private static String of(Proof proof) {
        String basis = EnumNames.of(proof.basis());
        Map<String, BigInteger> terms = new LinkedHashMap<>();
        terms.put("  our " + basis, proof.ours());
        terms.put("+ matched, of other days", proof.otherDays());
        terms.put("+ open breaks", proof.openBreaks());
        terms.put("+ resolved breaks", proof.resolved());
        terms.put("+ unexplained", proof.unexplained());
        terms.put("= their " + basis, proof.theirs());
        return terms.entrySet().stream()
                .filter(term -> term.getValue().signum() != 0 || !term.getKey().startsWith("+"))
                .map(term -> "%-26s%20s %s"
                        .formatted(
                                term.getKey(),
                                new BigDecimal(term.getValue(), proof.scale()).toPlainString(),
                                proof.currency()))
                .collect(Collectors.joining("\n"));
    }

    static String of(List<BreakView> breaks, boolean withSubject) {
        ObjectNode page = Json.MAPPER.createObjectNode();
        ArrayNode rows = page.putArray("breaks");
        for (BreakView each : breaks) {
            ObjectNode row = rows.addObject();
            if (withSubject) {
                row.put("of", new Subject(each.channel(), each.account()).title());
            }
            row.put("id", each.id())
                    .put("class", EnumNames.of(each.type()))
                    .put("since", each.since().toString())
                    .put("days", each.ageDays())
                    .put("reference", each.reference())
                    .put(
                            "ours",
                            money(
                                    each.scales(),
                                    each.ours().stream()
                                            .map(entry ->
                                                    Map.entry(entry.currency(), BigInteger.valueOf(entry.amount())))))
                    .put(
                            "theirs",
                            money(
                                    each.scales(),
                                    each.theirs().stream()
                                            .map(line ->
                                                    Map.entry(line.currency(), BigInteger.valueOf(line.amount())))))
                    .put("difference", money(each.scales(), each.difference().entrySet().stream()))
                    .put("why", each.note() == null ? each.detail() : each.state() + ": " + each.note())
                    .put("by", each.closedBy());
        }
        String commands = breaks.stream()
                .filter(each -> each.command() != null)
                .map(each -> "\n  break " + each.id() + ": " + PlainText.printable(String.valueOf(each.command())))
                .collect(Collectors.joining());
        return PlainText.of(page)
                + (commands.isEmpty()
                        ? ""
                        : "\n\nThese commands would book their lines; --book-suggested sends them." + commands);
    }

    private static String money(Map<String, Integer> scales, Stream<Map.Entry<String, BigInteger>> amounts) {
        Map<String, BigInteger> sums = amounts.collect(
                Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, BigInteger::add, TreeMap::new));
        return sums.isEmpty()
                ? "-"
                : sums.entrySet().stream()
                        .map(sum -> new BigDecimal(sum.getValue(), scales.getOrDefault(sum.getKey(), 0)).toPlainString()
                                + " " + sum.getKey())
                        .collect(Collectors.joining(", "));
    }
}
