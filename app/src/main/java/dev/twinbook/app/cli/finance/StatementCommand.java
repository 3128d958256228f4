package dev.twinbook.app.cli.finance;

import static dev.twinbook.app.cli.common.PlainText.printable;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.finance.statement.Section;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.finance.statement.read.StatementProfile;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.json.Json;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.Writer;
import java.math.BigInteger;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "statement",
        description = "Show how a bank's or a processor's statement is read, and check its own totals and balances.",
        footer = "  twinbook statement examples/statements/bank.csv")
final class StatementCommand extends Subcommand {
    @Mixin
    private final StatementOptions statementOptions = new StatementOptions();

    @Option(names = "--json", description = "Print each entry's reference, date, amount in minor units and currency.")
    private boolean json;

    @Option(names = "--full", description = "Print JSON with all that was read: ids, fees, details and balances.")
    private boolean full;

    @Override
    public Integer call() throws IOException {
        Currencies currencies = new Currencies(Map.of());
        Statement statement = statementOptions.read(currencies, null, StatementProfile.NONE);
        Writer out = new BufferedWriter(out(), 1 << 16);
        if (json || full) {
            printJson(statement, out);
        } else {
            for (Section section : statement.sections()) {
                print(section, currencies, out);
            }
            out.write(EnumNames.of(statement.format()) + ", entries: "
                    + statement.entries().size());
        }
        out.write('\n');
        out.flush();
        statement.notes().forEach(note -> err().println("note: " + printable(note)));
        statement.discrepancies().forEach(found -> err().println("disagrees: " + printable(found)));
        return statement.discrepancies().isEmpty() ? 0 : Failure.FOUND;
    }

    private void printJson(Statement statement, Writer out) throws IOException {
        JsonGenerator generator = Json.MAPPER.createGenerator(out);
        if (full) {
            generator.writeObject(statement);
        } else {
            generator.writeStartObject();
            generator.writeArrayFieldStart("entries");
            for (StatementEntry entry : statement.entries()) {
                generator.writeStartObject();
                generator.writeStringField("reference", entry.reference());
                generator.writeStringField("date", entry.date().toString());
                generator.writeNumberField("amount", entry.amount());
                generator.writeStringField("currency", entry.currency());
                generator.writeEndObject();
            }
            generator.writeEndArray();
            generator.writeEndObject();
        }
        generator.flush();
    }

    private static void print(Section section, Currencies currencies, Writer out) throws IOException {
        Function<BigInteger, String> major =
                units -> currencies.major(units, section.currency()).toPlainString();
        String period = section.from() == null ? "" : ", " + section.from() + " to " + section.to();
        out.write(
                printable(section.account() + " " + section.currency() + period).strip() + "\n");
        row(out, "line", "date", "amount", "fee", "reference", "description");
        for (StatementEntry entry : section.entries()) {
            String fee = entry.fee() == 0 ? "" : major.apply(BigInteger.valueOf(entry.fee()));
            String amount = major.apply(BigInteger.valueOf(entry.amount()));
            row(
                    out,
                    Integer.toString(entry.line()),
                    entry.date().toString(),
                    amount,
                    fee,
                    entry.reference(),
                    entry.description());
        }
        if (section.opening() != null) {
            row(out, "", "opening", major.apply(BigInteger.valueOf(section.opening())), "", "", "");
        }
        row(out, "", "money in", major.apply(section.moneyIn()), "", "", "");
        row(out, "", "money out", major.apply(section.moneyOut().negate()), "", "", "");
        if (section.fees().signum() != 0) {
            row(out, "", "fees", major.apply(section.fees().negate()), "", "", "");
        }
        if (section.closing() != null) {
            row(out, "", "closing", major.apply(BigInteger.valueOf(section.closing())), "", "", "");
        }
        out.write('\n');
    }

    /** Columns have fixed widths, so that a long statement is printed as it goes. */
    private static void row(
            Writer out, String line, String date, String amount, String fee, String reference, String text)
            throws IOException {
        String row = gap(line, 7) + line + "  " + date + gap(date, 10) + gap(amount, 16) + amount + gap(fee, 10) + fee
                + "  " + reference + gap(reference, 24) + " " + text;
        out.write(printable(row).stripTrailing() + "\n");
    }

    private static String gap(String cell, int width) {
        return " ".repeat(Math.max(width - cell.length(), cell.length() > width ? 1 : 0));
    }
}
