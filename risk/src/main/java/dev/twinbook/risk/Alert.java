package dev.twinbook.risk;

import dev.twinbook.ledger.rules.Accounts;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.schemas.Sha256;
import dev.twinbook.schemas.event.Digest;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * A rule has fired for an account.
 *
 * @param id the same in every city and on every replay
 * @param time that of the event that fired it
 * @param seqs its events in the Set's log, oldest first
 * @param freeze none, pending, done, or why the ledger refused
 */
public record Alert(
        String id,
        Instant time,
        String rule,
        Rule.Kind kind,
        String account,
        String currency,
        long moneyIn,
        long moneyOut,
        String freeze,
        String set,
        List<Long> seqs) {
    static final String FREEZE_PENDING = "pending";
    private static final int HASH_BYTES = 12;

    static Alert of(Rule rule, Movement last, RuleWindow window) {
        String id = shortHash(String.join(" ", rule.name(), last.account(), last.generation() + "/" + last.seq()));
        return new Alert(
                id,
                last.time(),
                rule.name(),
                rule.kind(),
                last.account(),
                last.currency(),
                window.moneyIn(),
                window.moneyOut(),
                Boolean.TRUE.equals(rule.freeze()) ? FREEZE_PENDING : "none",
                Names.setOf(last.account()),
                window.marks().stream().map(RuleWindow.Bucket::seq).distinct().toList());
    }

    static String shortHash(String text) {
        return HexFormat.of().formatHex(Sha256.of(text), 0, HASH_BYTES);
    }

    /** The ledger remembers its id for ever, so it acts once, whoever sends it and however late. */
    Command freezeCommand() {
        return new Command(
                Names.OWN + "risk." + id,
                set,
                Digest.OF_ID,
                null,
                Map.of("rule", rule),
                new Accounts.FreezeAccount(account));
    }
}
