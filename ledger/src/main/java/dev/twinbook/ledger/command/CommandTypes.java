package dev.twinbook.ledger.command;

import dev.twinbook.ledger.rules.Accounts;
import dev.twinbook.ledger.rules.Action;
import dev.twinbook.ledger.rules.Holds;
import dev.twinbook.ledger.rules.Orders;
import dev.twinbook.ledger.rules.Transfers;
import java.time.Duration;

/** The fields of each type of command. Digests depend on the order of reading, so add a new field last. */
final class CommandTypes {
    private static final Duration USUAL_PAY_WITHIN = Duration.ofMinutes(30);

    private CommandTypes() {}

    static Action read(String type, Fields in) throws InvalidException {
        return switch (type) {
            case "open_account" ->
                new Accounts.OpenAccount(in.clientName("account"), in.currency(), in.flag("allow_negative"));
            case "freeze_account" -> new Accounts.FreezeAccount(in.clientName("account"));
            case "unfreeze_account" -> new Accounts.UnfreezeAccount(in.clientName("account"));
            case "close_account" -> new Accounts.CloseAccount(in.clientName("account"));
            case "set_limits" ->
                new Accounts.SetLimits(
                        in.clientName("account"), in.optionalAmount("per_payment"), in.optionalAmount("per_day"));
            case "transfer" -> new Transfers.Transfer(in.legs());
            case "reverse" -> reverse(in);
            case "hold" -> new Holds.PlaceHold(in.clientName("hold"), in.leg(), in.optionalDuration("expires_in"));
            case "capture_hold" -> new Holds.CaptureHold(in.clientName("hold"), in.optionalAmount("amount"));
            case "release_hold" -> new Holds.ReleaseHold(in.clientName("hold"));
            case "create_order" -> createOrder(in);
            case "pay_order" -> new Orders.PayOrder(in.clientName("order"), in.optionalName("payer"));
            case "confirm_order" -> new Orders.ConfirmOrder(in.clientName("order"));
            case "cancel_order" -> new Orders.CancelOrder(in.clientName("order"));
            case "refund_order" -> new Orders.RefundOrder(in.clientName("order"), in.optionalAmount("amount"));
            default -> throw in.invalid("type", "is not a known command: " + type);
        };
    }

    private static Action reverse(Fields in) throws InvalidException {
        in.routeBy("set");
        return new Transfers.Reverse(in.idOfAnother("transfer"));
    }

    private static Action createOrder(Fields in) throws InvalidException {
        Orders.CreateOrder order = new Orders.CreateOrder(
                in.clientName("order"),
                in.name("payee"),
                in.amount("amount"),
                in.currency(),
                in.optionalName("payer"),
                in.amountOrZero("fee"),
                in.duration("pay_within", USUAL_PAY_WITHIN),
                in.optionalDuration("confirm_within"));
        if (order.fee() > order.amount()) {
            throw in.invalid("fee", "must be at most the amount");
        }
        return order;
    }
}
