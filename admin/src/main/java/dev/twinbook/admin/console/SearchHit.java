package dev.twinbook.admin.console;

import dev.twinbook.gateway.api.NotificationView;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.rules.IdempotencyRecord;
import dev.twinbook.ledger.rules.Notice;
import dev.twinbook.projections.sql.Transaction;
import dev.twinbook.risk.Alert;
import dev.twinbook.saga.notify.Webhook;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Document;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Hold;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderTerms;
import dev.twinbook.schemas.event.Step;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a search found, with the accounts and the order that it leads to.
 *
 * @param money an account's balance, or the amount of anything else
 * @param transaction for a hit that moved money
 */
record SearchHit(
        String kind,
        String id,
        @Nullable String state,
        @Nullable Money money,
        @Nullable String detail,
        List<String> accounts,
        @Nullable String order,
        @Nullable Place transaction) {
    /** Where the log has an event. */
    record Place(String set, long seq) {}

    record Money(long amount, String currency, int scale) {
        static Money of(long amount, String currency, Currencies currencies) {
            return new Money(amount, currency, currencies.scale(currency));
        }
    }

    private static final int MAX_ACCOUNTS = 10;

    private SearchHit(
            String kind,
            String id,
            @Nullable String state,
            @Nullable Money money,
            @Nullable String detail,
            List<String> accounts,
            @Nullable String order) {
        this(kind, id, state, money, detail, accounts, order, null);
    }

    static SearchHit account(String name, String status, Money balance) {
        return new SearchHit("account", name, status, balance, null, List.of(), null);
    }

    static SearchHit order(String name, String state, Money amount, String payee) {
        return new SearchHit("order", name, state, amount, null, List.of(payee), null);
    }

    static SearchHit of(Account account, Currencies currencies) {
        return account(
                account.account(),
                EnumNames.of(account.status()),
                Money.of(account.balance(), account.currency(), currencies));
    }

    static SearchHit of(Order order, Currencies currencies) {
        OrderTerms terms = order.terms();
        return order(
                order.order(),
                EnumNames.of(order.state()),
                Money.of(terms.amount(), terms.currency(), currencies),
                terms.payee());
    }

    static SearchHit of(Hold hold, Currencies currencies) {
        Money amount = Money.of(hold.amount(), hold.currency(), currencies);
        return new SearchHit(
                "hold", hold.hold(), EnumNames.of(hold.state()), amount, null, List.of(hold.from(), hold.to()), null);
    }

    static SearchHit of(Step step, Currencies currencies) {
        return new SearchHit(
                "step",
                step.id(),
                EnumNames.of(step.state()),
                Money.of(step.amount(), step.currency(), currencies),
                EnumNames.of(step.kind()) + " with " + step.peer(),
                List.of(step.account()),
                step.order());
    }

    static SearchHit of(Transaction transaction, Currencies currencies) {
        List<Entry> credits = transaction.entries().stream()
                .filter(entry -> entry.amount() > 0)
                .toList();
        return new SearchHit(
                "transaction",
                transaction.id(),
                null,
                credits.size() == 1
                        ? Money.of(credits.get(0).amount(), credits.get(0).currency(), currencies)
                        : null,
                "%s (Set %s, seq %d)".formatted(EnumNames.of(transaction.type()), transaction.set(), transaction.seq()),
                transaction.entries().stream()
                        .map(Entry::account)
                        .distinct()
                        .limit(MAX_ACCOUNTS)
                        .toList(),
                transaction.order(),
                new Place(transaction.set(), transaction.seq()));
    }

    static SearchHit of(Document document) {
        String detail =
                "version %d, %d bytes of %s".formatted(document.version(), document.size(), document.contentType());
        return new SearchHit("document", document.document(), null, null, detail, List.of(), null);
    }

    static SearchHit of(Alert alert) {
        return new SearchHit(
                "alert", alert.id(), null, null, "of the rule " + alert.rule(), List.of(alert.account()), null);
    }

    static SearchHit of(Webhook webhook) {
        return new SearchHit("endpoint", webhook.id(), null, null, null, List.of(webhook.payee()), null);
    }

    static SearchHit of(Notice notice, Webhook webhook) {
        NotificationView shown = NotificationView.of(notice);
        return new SearchHit(
                "notification",
                shown.id(),
                EnumNames.of(shown.state()),
                null,
                shown.type(),
                List.of(webhook.payee()),
                shown.order());
    }

    /** @param logged empty while this city's copy of the log lacks the command's event */
    static SearchHit command(
            String id, String set, IdempotencyRecord remembered, Optional<Event> logged, Currencies currencies) {
        List<Entry> credits = logged.stream()
                .flatMap(event -> event.entries().stream())
                .filter(entry -> entry.amount() > 0)
                .toList();
        String what = remembered.message() != null
                ? remembered.message()
                : logged.map(event -> EnumNames.of(event.type())).orElse("stored");
        return new SearchHit(
                "command",
                id,
                EnumNames.of(remembered.status()),
                credits.size() == 1
                        ? Money.of(credits.get(0).amount(), credits.get(0).currency(), currencies)
                        : null,
                "%s (Set %s, seq %d)".formatted(what, set, remembered.seq()),
                logged.stream()
                        .flatMap(event -> event.accounts().stream())
                        .map(Account::account)
                        .limit(MAX_ACCOUNTS)
                        .toList(),
                logged.map(Event::order).map(Order::order).orElse(null),
                credits.isEmpty() ? null : new Place(set, remembered.seq()));
    }
}
