package dev.twinbook.ledger.command;

import dev.twinbook.ledger.rules.Accounts;
import dev.twinbook.ledger.rules.Action;
import dev.twinbook.ledger.rules.Approvals;
import dev.twinbook.ledger.rules.BankSteps;
import dev.twinbook.ledger.rules.BetweenSets;
import dev.twinbook.ledger.rules.Chargebacks;
import dev.twinbook.ledger.rules.Holds;
import dev.twinbook.ledger.rules.ImportTransfer;
import dev.twinbook.ledger.rules.Leg;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.OrderRefunds;
import dev.twinbook.ledger.rules.Orders;
import dev.twinbook.ledger.rules.Returns;
import dev.twinbook.ledger.rules.Transfers;
import dev.twinbook.schemas.command.CommandLimits;
import dev.twinbook.schemas.event.Step;
import java.util.List;

/** The fields of each type of command. Digests depend on the order of reading, so add a new field last. */
final class CommandTypes {

    private CommandTypes() {}

    static Action read(String type, CommandFields in, KnownChannels channels) throws InvalidException {
        return switch (type) {
            case "open_account" ->
                new Accounts.OpenAccount(in.clientName("account"), in.currency(), in.flag("allow_negative"));
            case "update_account" -> updateAccount(in);
            case "freeze_account" -> new Accounts.FreezeAccount(in.clientName("account"));
            case "unfreeze_account" -> new Accounts.UnfreezeAccount(in.clientName("account"));
            case "close_account" -> new Accounts.CloseAccount(in.clientName("account"));
            case "set_limits" ->
                new Accounts.SetLimits(
                        in.clientName("account"),
                        in.optionalAmount("per_payment"),
                        in.optionalAmount("per_day"),
                        in.optionalNumber("credit_limit"));
            case "transfer" -> transfer(in);
            case "import_transfer" -> importTransfer(in);
            case "reverse" -> reverse(in);
            case "hold" -> new Holds.PlaceHold(in.clientName("hold"), in.leg(), in.optionalDuration("expires_in"));
            case "capture_hold" ->
                new Holds.CaptureHold(in.clientName("hold"), in.optionalAmount("amount"), in.switchedOff("final"));
            case "update_hold" -> updateHold(in);
            case "release_hold" -> new Holds.ReleaseHold(in.clientName("hold"));
            case "create_order" -> OrderFields.create(in);
            case "pay_order" -> OrderFields.pay(in, channels);
            case "confirm_order" -> new Orders.ConfirmOrder(in.clientName("order"), OrderFields.part(in));
            case "cancel_order" -> new Orders.CancelOrder(in.clientName("order"));
            case "refund_order" ->
                new OrderRefunds.RefundOrder(in.clientName("order"), in.optionalAmount("amount"), OrderFields.part(in));
            case "chargeback_order" ->
                new Chargebacks.ChargebackOrder(
                        in.clientName("order"),
                        in.amount("amount"),
                        in.effectiveOn(),
                        OrderFields.part(in),
                        in.amountOrZero("fee"));
            case "reverse_chargeback" -> reverseChargeback(in);
            case "return_refund" -> returnRefund(in);
            case "payout" -> payout(in, channels);
            case "return_payout" -> returnPayout(in);
            case "batch" -> BatchFields.read(in, channels);
            case "put_document" -> DocumentFields.read(in);
            case "settle_step" -> new BankSteps.SettleStep(step(in), outcome(in), in.filledText("reason"));
            case "resolve_step" -> new BankSteps.ResolveStep(step(in), in.filledText("reason"));
            case "approve" ->
                new Approvals.Approve(awaitingCommand(in), in.optionalText("reason", CommandLimits.REFERENCE));
            case "decline" ->
                new Approvals.Decline(awaitingCommand(in), in.optionalText("reason", CommandLimits.REFERENCE));
            default -> throw in.invalid("type", "is not a known command: " + type);
        };
    }

    private static Action importTransfer(CommandFields in) throws InvalidException {
        Leg leg = in.leg();
        if (!Names.isIn(leg.to(), in.set())) {
            throw in.invalid("to", "must be in the Set of the account that pays");
        }
        return new ImportTransfer(leg, in.required("effective_on", in.effectiveOn()));
    }

    private static Action updateAccount(CommandFields in) throws InvalidException {
        String account = in.clientName("account");
        if (!in.has("metadata")) {
            throw in.invalid("metadata", "is needed; {} removes all of it");
        }
        return new Accounts.UpdateAccount(account);
    }

    private static Action updateHold(CommandFields in) throws InvalidException {
        String hold = in.clientName("hold");
        if (!in.has("amount") && !in.has("expires_in")) {
            throw in.invalid("amount", "or expires_in is required");
        }
        return new Holds.UpdateHold(hold, in.optionalAmount("amount"), in.optionalDuration("expires_in"));
    }

    private static Action transferUpTo(CommandFields in) throws InvalidException {
        if (in.has("amount") || in.has("legs")) {
            throw in.invalid("up_to", "cannot be given with amount or legs");
        }
        Leg most = in.leg("up_to");
        if (!Names.isIn(most.to(), in.set())) {
            throw in.invalid("up_to", "is only for a transfer within one Set");
        }
        return new Transfers.TransferUpTo(most, in.effectiveOn());
    }

    private static Action transfer(CommandFields in) throws InvalidException {
        if (in.has("up_to")) {
            return transferUpTo(in);
        }
        List<Leg> legs = in.legs();
        if (in.has("legs") || Names.isIn(legs.get(0).to(), in.set())) {
            return new Transfers.Transfer(legs, in.effectiveOn());
        }
        if (in.has("effective_on")) {
            throw in.invalid("effective_on", "is only for a transfer within one Set");
        }
        return new BetweenSets.SendTransfer(legs.get(0));
    }

    private static Action payout(CommandFields in, KnownChannels channels) throws InvalidException {
        String account = in.name("account");
        String channel = anyChannel(in, channels);
        BankSteps.Payout payout = new BankSteps.Payout(
                account,
                channel,
                in.amount("amount"),
                in.currency(),
                in.filledText("destination"),
                in.has("name") ? in.filledText("name") : null,
                channels.byFile().contains(channel));
        if (payout.byFile()) {
            Sepa.require(payout);
        }
        return payout;
    }

    private static Action returnPayout(CommandFields in) throws InvalidException {
        in.routeBy("set");
        // Settlement's ids hold an account's name, and may be longer than a client's.
        return new Returns.ReturnPayout(
                in.filledText("payout"),
                in.amountOrZero("fee"),
                in.optionalText("reason", CommandLimits.REFERENCE),
                in.effectiveOn());
    }

    /** A channel that can take a payment. */
    static String channel(CommandFields in, KnownChannels channels) throws InvalidException {
        String channel = anyChannel(in, channels);
        if (channels.byFile().contains(channel)) {
            throw in.invalid("channel", "pays by file, and so makes only payouts: " + channel);
        }
        return channel;
    }

    private static String anyChannel(CommandFields in, KnownChannels channels) throws InvalidException {
        String channel = in.text("channel", CommandLimits.NAME);
        if (!channels.all().contains(channel)) {
            throw in.invalid("channel", "is not configured: " + channel);
        }
        return channel;
    }

    private static String step(CommandFields in) throws InvalidException {
        in.routeBy("set");
        return in.text("step", CommandLimits.NAME);
    }

    private static String awaitingCommand(CommandFields in) throws InvalidException {
        in.routeByOrToControl("set");
        // Settlement's ids hold an account's name, and may be longer than a client's.
        return in.filledText("command");
    }

    private static Step.Outcome outcome(CommandFields in) throws InvalidException {
        return switch (in.text("outcome", CommandLimits.NAME)) {
            case "succeeded" -> Step.Outcome.SUCCEEDED;
            case "failed" -> Step.Outcome.FAILED;
            default -> throw in.invalid("outcome", "must be succeeded or failed");
        };
    }

    private static Action reverse(CommandFields in) throws InvalidException {
        in.routeBy("set");
        // How many legs the transfer has is not known yet.
        in.requireMetadataFits(CommandLimits.LEGS);
        return new Transfers.Reverse(in.idOfAnother("transfer"), in.effectiveOn());
    }

    private static Action reverseChargeback(CommandFields in) throws InvalidException {
        in.routeBy("set");
        return new Chargebacks.ReverseChargeback(
                in.idOfAnother("chargeback"), in.amountOrZero("fee"), in.effectiveOn());
    }

    private static Action returnRefund(CommandFields in) throws InvalidException {
        in.routeBy("set");
        return new OrderRefunds.ReturnRefund(
                in.idOfAnother("refund"),
                in.amountOrZero("fee"),
                in.optionalText("reason", CommandLimits.REFERENCE),
                in.effectiveOn());
    }
}
