package dev.twinbook.gateway.api;

import static java.util.Objects.requireNonNull;

import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.KnownSets;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.NoticeQueues;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Hold;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.event.Step;
import java.util.List;
import java.util.Objects;

/** What a token that is limited to name prefixes may read. */
public record ReadAuthorizer(Caller caller) {
    public static ReadAuthorizer of(Call call, LedgerAccess books) {
        return new ReadAuthorizer(call.identity().caller(books.city(), Origin.Via.HTTP));
    }

    boolean isUnlimited() {
        return caller.prefixes().isEmpty();
    }

    /** The control Set has destinations and tokens. */
    boolean seesControlSet() {
        return caller.admin() && isUnlimited();
    }

    /** A Set that a call names, which may be the control Set. */
    String set(String named, KnownSets sets) throws InvalidException {
        if (!named.equals(Names.CONTROL_SET)) {
            return TextChecks.set("set", named, sets);
        }
        require(seesControlSet(), "the Set " + named);
        return named;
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

    /** For a command that another token sent: the prefixes must allow sending it, as far as its event shows. */
    void requireCommand(Event event) {
        require(couldHaveSent(event), "that command");
    }

    private boolean couldHaveSent(Event event) {
        if (event.order() != null) {
            return couldHaveSent(event, event.order());
        }
        Hold hold = event.hold();
        if (hold != null) {
            return caller.covers(hold.from()) || (hold.state() == Hold.State.RELEASED && caller.covers(hold.to()));
        }
        if (event.document() != null) {
            return caller.covers(event.document().document());
        }
        if (!event.steps().isEmpty()) {
            return caller.covers(event.steps().get(0).account());
        }
        List<String> actedFor = event.entries().isEmpty()
                ? event.accounts().stream().map(Account::account).toList()
                : event.entries().stream()
                        .filter(entry -> entry.amount() < 0)
                        .map(Entry::account)
                        .toList();
        return !actedFor.isEmpty() && actedFor.stream().allMatch(caller::covers);
    }

    private boolean couldHaveSent(Event event, Order order) {
        boolean payee = NoticeQueues.payeesOf(event).stream().allMatch(caller::covers);
        boolean payer = order.anyPayerMatches(caller::covers);
        Step step = event.steps().isEmpty() ? null : event.steps().get(0);
        return switch (event.type()) {
            case ORDER_CREATED, ORDER_CONFIRMED, ORDER_CANCELLED -> payee || payer;
            case ORDER_PAYING, ORDER_PAID, ORDER_PAYMENT_DECLINED -> {
                if (step == null) {
                    yield payer;
                }
                yield step.kind().atBank() ? payee || payer : caller.covers(requireNonNull(step.counterparty()));
            }
            default -> payee;
        };
    }

    boolean sees(Order order) {
        return seesWhole(order) || !order.allPayeesMatch(payee -> !caller.covers(payee));
    }

    boolean seesWhole(Order order) {
        return caller.covers(order.order())
                || order.anyPayerMatches(caller::covers)
                || order.allPayeesMatch(caller::covers);
    }

    /** What the token may read of an order that it sees. A payee of some parts reads only those. */
    Order visible(Order order) {
        return seesWhole(order) ? order : Objects.requireNonNullElse(order.forPayees(caller::covers), order);
    }

    private static void require(boolean seen, String what) {
        if (!seen) {
            throw new Problem(403, "this token may not read " + what);
        }
    }
}
