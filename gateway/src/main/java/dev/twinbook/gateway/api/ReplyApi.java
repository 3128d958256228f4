package dev.twinbook.gateway.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.rules.IdempotencyRecord;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.json.ReplyJson;
import java.util.concurrent.CompletableFuture;

/** {@code GET /v1/commands/{id}}: a command's current reply. */
public final class ReplyApi implements Api {
    private final LedgerAccess books;

    public ReplyApi(LedgerAccess books) {
        this.books = books;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.byName().get("/v1/commands/{id}", Scope.READ, this::reply);
    }

    private CompletableFuture<Answer> reply(Call call) throws InvalidException {
        String id = call.path("id");
        String named = call.query("set");
        ReadAuthorizer readAuthorizer = ReadAuthorizer.of(call, books);
        String set = named == null ? books.sets().first() : readAuthorizer.set(named, books.sets());
        return books.router()
                .read(set, StateTable.IDEMPOTENCY_RECORDS, id)
                .thenComposeAsync(
                        found -> {
                            boolean sentIt = found.filter(remembered -> remembered.isFrom(readAuthorizer.caller()))
                                    .isPresent();
                            if (!sentIt && !call.identity().ownNames().includes(id)) {
                                throw new Problem(403, "this token may not use that id");
                            }
                            IdempotencyRecord remembered = found.orElseThrow(
                                    () -> new Problem(404, "the Set " + set + " has no such command"));
                            Answer answer =
                                    new Answer(200, Answer.JSON, ReplyJson.one(remembered.reply(id, set, false)));
                            return sentIt || readAuthorizer.isUnlimited()
                                    ? completedFuture(answer)
                                    : call.offLoop(() -> {
                                        readAuthorizer.requireCommand(event(set, remembered.seq()));
                                        return answer;
                                    });
                        },
                        call.loop());
    }

    private Event event(String set, long seq) {
        return books.log()
                .eventAt(set, seq)
                .orElseThrow(() -> new UnavailableException("this city's copy of the Set " + set + " is behind"));
    }
}
