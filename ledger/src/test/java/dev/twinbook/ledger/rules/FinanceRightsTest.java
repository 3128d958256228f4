package dev.twinbook.ledger.rules;

import static dev.twinbook.ledger.Commands.batch;
import static dev.twinbook.ledger.Commands.outcome;
import static dev.twinbook.ledger.Commands.transfer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.Commands;
import java.util.List;
import org.junit.jupiter.api.Test;

class FinanceRightsTest {
    private static final String IMPORT =
            "import_transfer from=sys.opening.USD to=a amount=5 currency=USD effective_on=2026-01-31";

    private final TestBooks books = new TestBooks();

    private TestBooks asFinance(boolean write) {
        books.caller = new Caller(Commands.ADMIN.origin(), false, write, true, List.of(), false);
        return books;
    }

    @Test
    void financeSendsItsOwnCommandsAndNoOther() {
        asFinance(false)
                .accepts(IMPORT)
                .accepts(batch(IMPORT, IMPORT))
                .rejects("unknown_transfer", "return_payout payout=none")
                .rejects("unknown_transfer", "return_refund refund=none")
                .rejects("unknown_order", "chargeback_order order=none amount=1")
                .rejects("forbidden", transfer("a", "b", 1))
                .rejects("forbidden", batch(IMPORT, transfer("a", "b", 1)))
                .rejects("forbidden", "open_account account=d currency=USD")
                .rejects("forbidden", "set_limits account=a credit_limit=5")
                .has("a", 15);
    }

    @Test
    void financeWithWriteIsStillNoAdmin() {
        asFinance(true)
                .accepts(IMPORT)
                .accepts(transfer("a", "b", 1))
                .rejects("forbidden", transfer("sys.opening.USD", "b", 1))
                .rejects("forbidden", batch(IMPORT, "freeze_account account=a"))
                .rejects("forbidden", "open_account account=d currency=USD allow_negative=true");
    }

    @Test
    void anImportOpensAccountsButLiftsNoLimit() {
        books.accepts("set_limits account=a per_day=5");
        asFinance(false);

        assertThat(List.of(
                        books.send("import.open:d", "open_account account=d currency=USD allow_negative=true"),
                        books.send("import.credit:b", "set_limits account=b credit_limit=9"),
                        books.send("import.credit:a", "set_limits account=a credit_limit=9"),
                        books.send("import.credit:c", "set_limits account=c per_day=9")))
                .extracting(reply -> outcome(reply))
                .containsExactly("accepted", "accepted", "forbidden", "forbidden");
    }
}
