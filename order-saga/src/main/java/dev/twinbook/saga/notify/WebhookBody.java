package dev.twinbook.saga.notify;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.Notice;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderPart;
import dev.twinbook.schemas.event.OrderState;
import dev.twinbook.schemas.event.OrderTerms;
import dev.twinbook.schemas.event.PartSummary;
import dev.twinbook.schemas.event.Step;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a merchant is sent. It is made from the notice alone, so every try has the same body. */
public record WebhookBody(String type, Instant timestamp, Object data) {
    private record OrderData(
            String order,
            OrderState state,
            long version,
            String payee,
            @Nullable String payer,
            @Nullable String channel,
            long amount,
            String currency,
            long fee,
            long refunded,
            long chargedBack,
            long feesKept,
            List<PartSummary> parts,
            @Nullable String reference,
            @Nullable Map<String, String> metadata,
            String set,
            long seq) {}

    private record PayoutData(
            String command,
            String account,
            String channel,
            @Nullable String destination,
            long amount,
            long fee,
            String currency,
            @Nullable String reference,
            String set,
            long seq) {}

    /** @param event the type of the ledger's event, which tells a reversal or a return from a new transfer */
    private record TransferData(
            String command,
            EventType event,
            String account,
            long amount,
            String currency,
            long balance,
            long version,
            @Nullable String reference,
            @Nullable Map<String, String> metadata,
            String set,
            long seq) {}

    /** With the generation, as a restore reuses numbers for other events. */
    public static String id(Notice notice) {
        return notice.endpoint() + "-" + notice.generation() + "-" + notice.number();
    }

    public static WebhookBody of(Notice notice) {
        Notice.TransferSide transfer = notice.transfer();
        if (transfer != null) {
            return ofTransfer(notice, transfer);
        }
        return new WebhookBody(EnumNames.of(notice.type()).replaceFirst("_", "."), notice.time(), data(notice));
    }

    private static WebhookBody ofTransfer(Notice notice, Notice.TransferSide transfer) {
        Entry entry = transfer.entry();
        return new WebhookBody(
                entry.amount() < 0 ? "transfer.sent" : "transfer.received",
                notice.time(),
                new TransferData(
                        transfer.command(),
                        notice.type(),
                        entry.account(),
                        Math.abs(entry.amount()),
                        entry.currency(),
                        entry.balance(),
                        entry.version(),
                        transfer.reference(),
                        transfer.metadata(),
                        Names.setOf(entry.account()),
                        notice.seq()));
    }

    private static Object data(Notice notice) {
        Order order = notice.order();
        if (order == null) {
            Step payout = requireNonNull(notice.payout());
            return new PayoutData(
                    payout.opening().command(),
                    payout.account(),
                    payout.peer(),
                    payout.counterparty(),
                    payout.amount(),
                    notice.fee(),
                    payout.currency(),
                    payout.opening().reference(),
                    Names.setOf(payout.account()),
                    notice.seq());
        }
        OrderTerms terms = order.terms();
        return new OrderData(
                order.order(),
                order.state(),
                order.version(),
                terms.payee(),
                order.payer(),
                order.channel(),
                terms.amount(),
                terms.currency(),
                terms.fee(),
                order.refunded(),
                order.chargedBack(),
                Order.sum(order.allParts(), OrderPart::feesKept),
                PartSummary.of(order),
                terms.reference(),
                terms.metadata(),
                Names.setOf(order.order()),
                notice.seq());
    }
}
