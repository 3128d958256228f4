package dev.twinbook.audit.settlement;

import dev.twinbook.audit.settlement.Settled.Outcome;
import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.rules.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** The Sets that failed to answer in one run. Each is waited for once, and holds up no other Set's merchants. */
final class SilentSets {
    private final Map<String, String> reasons = new HashMap<>();

    Settled ask(Destination merchant, Supplier<Settled> work) {
        return ask(merchant.account(), work, why -> Settled.passedOver(merchant, Outcome.UNREACHABLE, why));
    }

    /** @param otherwise gets the reason */
    Settled ask(String account, Supplier<Settled> work, Function<String, Settled> otherwise) {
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
