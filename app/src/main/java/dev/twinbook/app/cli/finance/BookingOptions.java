package dev.twinbook.app.cli.finance;

import dev.twinbook.finance.reconcile.ImportOptions;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that say what an import may book or accept. */
final class BookingOptions {
    @Option(
            names = "--book-fees-to",
            paramLabel = "ACCOUNT",
            description = "Book the statement's fees to this account. Repeat it for each currency.")
    private List<String> feeAccounts = new ArrayList<>();

    @Option(
            names = "--book-suggested",
            description =
                    "Book the chargebacks, their reversals and the returns that name exactly one payment of ours.")
    private boolean bookSuggested;

    @Option(
            names = "--opening-balance",
            paramLabel = "AMOUNT",
            description = "Accept this balance of theirs before the first statement, such as 1200.00 or EUR:1200.00.")
    private List<String> openingBalances = new ArrayList<>();

    ImportOptions options() {
        return new ImportOptions(feeAccounts, bookSuggested, openingBalances);
    }
}
