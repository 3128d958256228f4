package dev.twinbook.app.config;

import dev.twinbook.finance.payfile.Debtor;
import dev.twinbook.ledger.command.Sepa;
import org.jspecify.annotations.Nullable;

/** The format of a channel's payment files, and the bank account that they pay from. */
public record PaymentFileConfig(
        String format, String name, String iban, @Nullable String bic) {
    public PaymentFileConfig {
        BadKey.unless(format.equals("pain.001"), "format", "must be pain.001");
        BadKey.unless(!name.isBlank(), "name", "must not be empty");
        BadKey.unless(Sepa.isIban(iban), "iban", "must be an IBAN with the right length and check digits");
        BadKey.unless(bic == null || Sepa.isBic(bic), "bic", "must be a BIC of 8 or 11 characters");
    }

    public Debtor debtor() {
        return new Debtor(name, iban, bic);
    }
}
