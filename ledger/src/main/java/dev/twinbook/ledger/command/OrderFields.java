package dev.twinbook.ledger.command;

import dev.twinbook.ledger.rules.Action;
import dev.twinbook.ledger.rules.OrderPayments;
import dev.twinbook.ledger.rules.Orders;
import dev.twinbook.ledger.rules.SystemAccounts;
import dev.twinbook.schemas.command.CommandLimits;
import dev.twinbook.schemas.event.Fee;
import dev.twinbook.schemas.event.OrderPart;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields of {@code create_order} and {@code pay_order}. Digests depend on the order of reading. */
final class OrderFields {
    private static final Duration DEFAULT_PAY_WITHIN = Duration.ofMinutes(30);

    private OrderFields() {}

    static Action create(CommandFields in) throws InvalidException {
        String order = in.clientName("order");
        List<OrderPart> parts = in.has("parts")
                ? parts(in)
                : List.of(OrderPart.created(OrderPart.ONLY, in.name("payee"), in.amount("amount"), List.of()));
        String currency = in.currency();
        String payer = in.optionalName("payer");
        if (!in.has("parts")) {
            OrderPart only = parts.get(0);
            List<Fee> fees = in.has("fees") ? fees(in, only.amount()) : plainFee(in, only.amount(), currency);
            parts = List.of(OrderPart.created(only.part(), only.payee(), only.amount(), fees));
        }
        return new Orders.CreateOrder(
                order,
                parts,
                currency,
                payer,
                in.duration("pay_within", DEFAULT_PAY_WITHIN),
                in.optionalDuration("confirm_within"));
    }

    private static List<Fee> plainFee(CommandFields in, long amount, String currency) throws InvalidException {
        long fee = in.amountOrZero("fee");
        if (fee > amount) {
            throw in.invalid("fee", "must be at most the amount");
        }
        return fee == 0 ? List.of() : List.of(new Fee(SystemAccounts.fees(currency, in.set()), fee));
    }

    private static List<OrderPart> parts(CommandFields in) throws InvalidException {
        List<OrderPart> parts = new ArrayList<>();
        Set<String> names = new HashSet<>();
        long room = Long.MAX_VALUE;
        for (CommandFields item : in.items("parts", 1, CommandLimits.PARTS)) {
            String name = item.text("part", CommandLimits.NAME);
            if (name.isBlank() || !names.add(name)) {
                throw item.invalid("part", "must not be empty, nor the name of another part");
            }
            String payee = item.name("payee");
            long amount = item.amount("amount");
            room -= amount;
            if (room < 0) {
                throw in.invalid("parts", "must add up to at most " + Long.MAX_VALUE);
            }
            parts.add(OrderPart.created(name, payee, amount, fees(item, amount)));
        }
        return parts;
    }

    private static List<Fee> fees(CommandFields in, long amount) throws InvalidException {
        List<Fee> fees = new ArrayList<>();
        long room = amount;
        for (CommandFields item : in.items("fees", 0, CommandLimits.FEES)) {
            Fee fee = new Fee(item.name("to"), item.amountOrZero("amount"));
            room -= fee.amount();
            if (room < 0) {
                throw in.invalid("fees", "must add up to at most the amount");
            }
            fees.add(fee);
        }
        return fees;
    }

    static Action pay(CommandFields in, KnownChannels channels) throws InvalidException {
        String order = in.clientName("order");
        if (in.has("sources")) {
            return sources(order, in, channels);
        }
        if (!in.has("channel")) {
            return OrderPayments.PayOrder.byPayer(order, in.optionalName("payer"));
        }
        if (in.has("payer")) {
            throw in.invalid("channel", "cannot be given with a payer");
        }
        return new OrderPayments.PayOrder(order, List.of(), CommandTypes.channel(in, channels));
    }

    private static Action sources(String order, CommandFields in, KnownChannels channels) throws InvalidException {
        List<OrderPayments.Source> accounts = new ArrayList<>();
        String channel = null;
        for (CommandFields item : in.items("sources", 1, CommandLimits.SOURCES)) {
            if (channel != null) {
                throw in.invalid("sources", "must have nothing after the channel");
            }
            if (item.has("channel")) {
                channel = CommandTypes.channel(item, channels);
            } else {
                String account = item.name("account");
                if (item.has("amount") == item.has("up_to")) {
                    throw item.invalid("amount", "or else up_to is required");
                }
                accounts.add(
                        new OrderPayments.Source(account, item.optionalAmount("amount"), item.optionalAmount("up_to")));
            }
            item.requireAllUsed("source");
        }
        return new OrderPayments.PayOrder(order, accounts, channel);
    }

    static @Nullable String part(CommandFields in) throws InvalidException {
        return in.optionalText("part", CommandLimits.NAME);
    }
}
