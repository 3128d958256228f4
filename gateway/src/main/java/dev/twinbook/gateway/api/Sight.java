package dev.twinbook.gateway.api;

import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.Books;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.Origin;

/** What a token that is limited to name prefixes may read. */
record Sight(Caller caller) {
    static Sight of(Call call, Books books) {
        return new Sight(call.identity().caller(books.city(), Origin.Via.HTTP));
    }

    boolean isUnlimited() {
        return caller.prefixes().isEmpty();
    }

    void requireAccount(String account) {
        require(caller.covers(account), account);
    }

    void requireDocument(String document) {
        require(caller.covers(document), document);
    }

    void requirePrefix(String prefix) {
        require(caller.covers(prefix), "every name that starts with '" + prefix + "'");
    }

    void requireOrder(Order order) {
        require(sees(order), order.order());
    }

    /** It sees the commands that it sent, and those that changed something that it sees. */
    void requireCommand(Event event) {
        require(
                event.origin().token().equals(caller.origin().token())
                        || event.accounts().stream().map(Account::account).anyMatch(caller::covers)
                        || (event.order() != null && sees(event.order()))
                        || (event.document() != null
                                && caller.covers(event.document().document())),
                "that command");
    }

    private boolean sees(Order order) {
        return caller.covers(order.order())
                || caller.covers(order.terms().payee())
                || (order.payer() != null && caller.covers(order.payer()));
    }

    private static void require(boolean seen, String what) {
        if (!seen) {
            throw new Problem(403, "this token may not read " + what);
        }
    }
}
