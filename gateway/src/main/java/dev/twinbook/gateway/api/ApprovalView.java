package dev.twinbook.gateway.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.gateway.access.TokenStore;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.rules.ApprovalTypes;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.PutSetting;
import dev.twinbook.schemas.event.Approval;
import dev.twinbook.schemas.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An approval as the API shows it.
 *
 * @param own whether the reader counts as its maker, and so cannot approve it
 * @param fields what the command says; null for a destination or a token
 * @param before the destination or token as it is; null if there is none
 * @param after the same, once it is approved
 */
record ApprovalView(
        String command,
        String set,
        String type,
        String maker,
        boolean own,
        Instant requestedAt,
        Instant expiresAt,
        @Nullable String reference,
        @Nullable Map<String, String> metadata,
        @Nullable JsonNode fields,
        List<Amount> amounts,
        List<Amount> entries,
        @Nullable Object before,
        @Nullable Object after) {

    /** @param account null for a sum */
    record Amount(@Nullable String account, long amount, String currency, int scale) {}

    static ApprovalView of(Approval approval, String set, Caller reader, Currencies currencies, TokenStore tokens) {
        PutSetting put = ApprovalTypes.actionOf(approval) instanceof PutSetting setting ? setting : null;
        // A stored token has its secret's hash, which is never shown.
        Function<String, Object> show = approval.type().equals(ApprovalTypes.TOKEN)
                ? tokens::entryIn
                : value -> Json.read(value, JsonNode.class);
        boolean isSetting =
                approval.type().equals(ApprovalTypes.TOKEN) || approval.type().equals(ApprovalTypes.PAYOUT_TO);
        return new ApprovalView(
                approval.command(),
                set,
                approval.type(),
                approval.maker(),
                reader.isRelatedTo(approval.maker(), approval.creators()),
                approval.opening().time(),
                approval.deadline(),
                approval.opening().reference(),
                approval.metadata(),
                isSetting ? null : Json.read(approval.action(), JsonNode.class),
                approval.amounts().stream()
                        .map(sum -> new Amount(null, sum.amount(), sum.currency(), currencies.scale(sum.currency())))
                        .toList(),
                approval.entries().stream()
                        .map(entry -> new Amount(
                                entry.account(), entry.amount(), entry.currency(), currencies.scale(entry.currency())))
                        .toList(),
                approval.previous() == null ? null : show.apply(approval.previous()),
                put == null || put.value() == null ? null : show.apply(put.value()));
    }
}
