package dev.twinbook.finance.settlement;

import dev.twinbook.finance.settlement.MerchantResult.Outcome;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.runtime.UnavailableException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** The Sets that failed to answer in one run. Each is waited for once, and holds up no other Set's merchants. */
final class UnresponsiveSets {
    private final Map<String, String> reasons = new HashMap<>();

    MerchantResult ask(Destination merchant, Supplier<MerchantResult> work) {
        return ask(merchant.account(), work, why -> MerchantResult.passedOver(merchant, Outcome.UNREACHABLE, why));
    }

    /** @param otherwise gets the reason */
    MerchantResult ask(String account, Supplier<MerchantResult> work, Function<String, MerchantResult> otherwise) {
        String set = Names.setOf(account);
        String why = reasons.get(set);
        if (why == null) {
            try {
                return work.get();
            } catch (UnavailableException e) {
                why = String.valueOf(e.getMessage());
                reasons.put(set, why);
            }
        }
        return otherwise.apply(why);
    }
}
