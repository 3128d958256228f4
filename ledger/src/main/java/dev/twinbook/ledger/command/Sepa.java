package dev.twinbook.ledger.command;

import dev.twinbook.ledger.rules.BankSteps;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.iban4j.BicUtil;
import org.iban4j.Iban4jException;
import org.iban4j.IbanUtil;

/** What a SEPA credit transfer can carry. */
public final class Sepa {
    public static final String CURRENCY = "EUR";

    private static final long MAX_AMOUNT = 99_999_999_999L;
    private static final Pattern SPACES = Pattern.compile("\\h");

    private Sepa() {}

    /** An IBAN or a BIC as banks want it: in capitals, and without the spaces in which people write it. */
    public static String compact(String code) {
        return SPACES.matcher(code).replaceAll("").toUpperCase(Locale.ROOT);
    }

    public static boolean isIban(String text) {
        return passes(IbanUtil::validate, text);
    }

    public static boolean isBic(String text) {
        return passes(BicUtil::validate, text);
    }

    private static boolean passes(Consumer<String> check, String text) {
        String code = compact(text);
        try {
            check.accept(code);
            // The library takes the letters and digits of any script.
            return code.matches("[A-Z0-9]+");
        } catch (Iban4jException e) {
            return false;
        }
    }

    static void require(BankSteps.Payout payout) throws InvalidException {
        String why = ", as the channel " + payout.channel() + " pays by SEPA files";
        if (!payout.currency().equals(CURRENCY)) {
            throw new InvalidException("currency", "must be " + CURRENCY + why);
        }
        if (payout.amount() > MAX_AMOUNT) {
            throw new InvalidException("amount", "must be at most " + MAX_AMOUNT + why);
        }
        if (!isIban(payout.destination())) {
            throw new InvalidException("destination", "must be an IBAN with the right length and check digits" + why);
        }
    }
}
