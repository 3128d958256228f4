package dev.twinbook.gateway.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.http.Routes;
import dev.twinbook.gateway.routing.Books;
import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.Spellings;
import dev.twinbook.ledger.rules.Receipt;
import dev.twinbook.ledger.rules.Table;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.json.ReplyJson;
import java.util.concurrent.CompletableFuture;

/** {@code GET /v1/commands/{id}}: a command's current reply. */
public final class ReplyApi implements Api {
    private final Books books;

    public ReplyApi(Books books) {
        this.books = books;
    }

    @Override
    public void addTo(Routes routes) {
        routes.byName().get("/v1/commands/{id}", Scope.READ, this::reply);
    }

    private CompletableFuture<Answer> reply(Call call) throws InvalidException {
        String id = call.path("id");
        String named = call.query("set");
        String set = named == null ? books.sets().first() : Spellings.set("set", named, books.sets());
        Sight sight = Sight.of(call, books);
        return books.router()
                .read(set, Table.RECEIPTS, id)
                .thenComposeAsync(
                        found -> {
                            boolean sentIt = found.filter(receipt -> receipt.isFrom(sight.caller()))
                                    .isPresent();
                            if (!sentIt && !call.identity().ownNames().includes(id)) {
                                throw new Problem(403, "this token may not use that id");
                            }
                            Receipt receipt = found.orElseThrow(
                                    () -> new Problem(404, "the Set " + set + " has no such command"));
                            Answer answer = new Answer(200, Answer.JSON, ReplyJson.one(receipt.reply(id, set, false)));
                            return sentIt || sight.isUnlimited()
                                    ? completedFuture(answer)
                                    : call.offLoop(() -> {
                                        sight.requireCommand(event(set, receipt.seq()));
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
