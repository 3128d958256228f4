package dev.twinbook.gateway.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.schemas.json.ReplyJson;
import dev.twinbook.schemas.reply.Effect;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The reply of a dry run, with as much of its effect as the token may read.
 *
 * @param outcomes the replies that other commands would get, such as the payout whose step is settled
 */
record CommandPreview(@JsonRawValue String reply, List<ScaledChange> entries, List<OtherReply> outcomes) {
    record ScaledChange(@JsonUnwrapped Effect.BalanceChange change, int scale) {}

    record OtherReply(String id, Status status, @Nullable String message) {}

    static CommandPreview of(Reply reply, Call call, LedgerAccess books) {
        ReadAuthorizer reader = ReadAuthorizer.of(call, books);
        List<Effect> effects = reply.effects() != null && call.identity().has(Scope.READ) ? reply.effects() : List.of();
        return new CommandPreview(
                new String(ReplyJson.one(reply), UTF_8),
                effects.stream()
                        .flatMap(effect -> effect.entries().stream())
                        .filter(change -> reader.caller().covers(change.account()))
                        .map(change ->
                                new ScaledChange(change, books.currencies().scale(change.currency())))
                        .toList(),
                effects.stream()
                        .filter(effect ->
                                reader.isUnlimited() && !effect.command().equals(reply.id()))
                        .map(effect -> new OtherReply(effect.command(), effect.status(), effect.message()))
                        .toList());
    }
}
