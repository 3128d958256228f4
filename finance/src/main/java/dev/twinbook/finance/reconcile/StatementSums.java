package dev.twinbook.finance.reconcile;

import static java.math.BigInteger.ZERO;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.twinbook.schemas.json.Json;
import java.math.BigInteger;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One currency's sums over all of a subject's statements, in minor units and signed as they are. */
final class StatementSums {
    /** What their lines moved, net of fees. */
    @JsonProperty
    BigInteger theirs = ZERO;

    /** Our entries from before the covered days that a line took. */
    @JsonProperty
    BigInteger early = ZERO;

    /** Those from after the covered days. */
    @JsonProperty
    BigInteger late = ZERO;

    /** The differences of resolved breaks, less the adjusting entries within the covered days. */
    @JsonProperty
    BigInteger resolved = ZERO;

    @JsonProperty
    BigInteger resolvedAtOpening = ZERO;

    /** Their balance before the covered days. */
    @JsonProperty
    @Nullable
    BigInteger opening;

    /** Their balance after the last line. */
    @JsonProperty
    @Nullable
    BigInteger closing;

    static StatementSums of(String currency, Map<String, StatementSums> tallies) {
        return tallies.computeIfAbsent(currency, unused -> new StatementSums());
    }

    StatementSums copy() {
        return Json.MAPPER.convertValue(Json.MAPPER.valueToTree(this), StatementSums.class);
    }

    void resolve(boolean atOpening, BigInteger difference) {
        if (atOpening) {
            resolvedAtOpening = resolvedAtOpening.add(difference);
        } else {
            resolved = resolved.add(difference);
        }
    }

    void addOutside(boolean isEarly, long amount) {
        if (isEarly) {
            early = early.add(BigInteger.valueOf(amount));
        } else {
            late = late.add(BigInteger.valueOf(amount));
        }
    }
}
