package dev.twinbook.finance.report.sheet;

import static java.util.Objects.requireNonNull;

import dev.twinbook.finance.chart.AccountType;
import dev.twinbook.schemas.json.Json;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A journal for hledger, with a transaction for each event. Users' text stands only in the comments of transactions, as
 * JSON, since hledger reads dates out of the comments of postings.
 */
public final class HledgerSheet implements Sheet {
    private static final List<String> NOTES = List.of("command", "order", "reference", "metadata");
    private static final Pattern PLAIN_SYMBOL = Pattern.compile("[A-Z]+");

    private final TextOutput out;
    private final boolean partial;
    private final Map<String, SheetRow> unbalanced = new TreeMap<>();
    private String transaction = "";

    /** @param partial whether accounts are left out, so that their side of a transaction must be made up */
    public HledgerSheet(SheetHeading heading, OutputStream stream, boolean partial) {
        this.partial = partial;
        out = new TextOutput(stream);
        out.line("; " + heading.title() + " as of " + heading.asOf());
        out.line("decimal-mark .");
    }

    /** Puts an account into hledger's balance sheet or income statement. */
    public void declare(String account, AccountType type) {
        String name = switch (type) {
            case ASSET -> "Asset";
            case LIABILITY -> "Liability";
            case EQUITY -> "Equity";
            case INCOME -> "Revenue";
            case EXPENSE -> "Expense";
        };
        out.write("account " + account + "  ; type: " + name + "\n");
    }

    @Override
    public void row(SheetRow posting) {
        String code = posting.get("seq") == null ? "" : "(" + posting.text("set") + " " + posting.text("seq") + ") ";
        String first = posting.text("date") + " " + code + posting.text("type");
        if (!first.equals(transaction)) {
            balance();
            transaction = first;
            out.line("");
            out.line(first);
            for (String note : NOTES) {
                Object value = posting.get(note);
                if (value != null) {
                    out.line("    ; " + note + ": " + Json.write(value));
                }
            }
        }
        post(posting.text("account"), posting);
        if (partial) {
            unbalanced
                    .computeIfAbsent(
                            posting.currency(),
                            currency -> new SheetRow(currency, (int) requireNonNull(posting.get("scale"))))
                    .add(posting);
        }
    }

    private void balance() {
        for (SheetRow sum : unbalanced.values()) {
            if (sum.money("amount").signum() != 0) {
                post(
                        "other accounts",
                        sum.withMoney("amount", sum.money("amount").negate()));
            }
        }
        unbalanced.clear();
    }

    private void post(String account, SheetRow row) {
        String symbol = PLAIN_SYMBOL.matcher(row.currency()).matches() ? row.currency() : '"' + row.currency() + '"';
        out.write("    " + account + "  " + row.text("amount") + " " + symbol + "\n");
    }

    @Override
    public void total(SheetRow total) {}

    @Override
    public void end() {
        balance();
        out.flush();
    }
}
