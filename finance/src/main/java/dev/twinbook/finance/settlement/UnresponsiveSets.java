package dev.twinbook.finance.settlement;

import dev.twinbook.runtime.UnavailableException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** The Sets that failed to answer in one run. Each is waited for once, and holds up no other Set's merchants. */
final class UnresponsiveSets {
    private final Map<String, String> reasons = new HashMap<>();

    /** @param otherwise gets the reason */
    <T> T ask(String set, Supplier<T> work, Function<String, T> otherwise) {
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
