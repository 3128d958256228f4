package dev.twinbook.finance.imports;

import dev.twinbook.ledger.rules.IdempotencyRecord;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Setting;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ledger that a file is checked against. */
public interface ImportTarget {
    int MAX_KEYS = 4_000;

    /** @param sets the first is that of a name without {@code @set} */
    record Settings(List<String> sets, Map<String, Integer> assets, ZoneId zone, Instant now) {}

    /** At most {@link #MAX_KEYS} accounts and command ids in all. */
    record Keys(String set, List<String> accounts, List<String> ids) {}

    /** Those that exist, as the Set's writer has them, and its last closed day. */
    record Stored(
            List<Account> accounts,
            Map<String, IdempotencyRecord> ids,
            @Nullable Setting periodLock) {}

    Settings settings();

    Stored lookUp(Keys keys);
}
