package dev.twinbook.ledger.rules;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.schemas.event.Approval;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types that a command counts as in an {@link ApprovalPolicy}: its own, and each that has the same effect. */
public final class ApprovalTypes {
    /** What starts the key of a payout destination in the control Set. */
    public static final String DESTINATION_KEY = "payout-to/";

    /** What starts the key of a token in the control Set. */
    public static final String TOKEN_KEY = "tokens/";

    /** What starts the id of an adjusting entry. */
    public static final String ADJUSTMENT_ID = Names.OWN + "adjust.";

    /** What starts the id of the transfer that books a statement's fees. */
    public static final String FEES_ID = Names.OWN + "fees.";

    public static final String PAYOUT_TO = "payout_to";
    public static final String TOKEN = "token";
    static final String TRANSFER = "transfer";
    private static final String ADJUSTMENT = "adjustment";

    /** @param name is in the log, so it never changes */
    private record Kind(String name, List<String> types) {
        static Kind of(String name, String... sameEffect) {
            return new Kind(
                    name, Stream.concat(Stream.of(name), Stream.of(sameEffect)).toList());
        }
    }

    /** A waiting action is stored as JSON, so renaming one of these records' fields strands those that wait. */
    private static final Map<Class<? extends Action>, Kind> KINDS = Map.ofEntries(
            entry(Accounts.OpenAccount.class, Kind.of("open_account")),
            entry(Accounts.UpdateAccount.class, Kind.of("update_account")),
            entry(Accounts.FreezeAccount.class, Kind.of("freeze_account")),
            entry(Accounts.UnfreezeAccount.class, Kind.of("unfreeze_account")),
            entry(Accounts.SetLimits.class, Kind.of("set_limits")),
            entry(Accounts.CloseAccount.class, Kind.of("close_account")),
            entry(Transfers.Transfer.class, Kind.of(TRANSFER)),
            entry(Transfers.TransferUpTo.class, new Kind("transfer_up_to", List.of(TRANSFER))),
            entry(BetweenSets.SendTransfer.class, new Kind("send_transfer", List.of(TRANSFER))),
            entry(ImportTransfer.class, Kind.of("import_transfer", TRANSFER)),
            entry(Transfers.Reverse.class, Kind.of("reverse")),
            entry(Holds.PlaceHold.class, Kind.of("hold")),
            entry(Holds.UpdateHold.class, Kind.of("update_hold")),
            entry(Holds.CaptureHold.class, Kind.of("capture_hold", TRANSFER)),
            entry(Holds.ReleaseHold.class, Kind.of("release_hold")),
            entry(Orders.CreateOrder.class, Kind.of("create_order")),
            entry(OrderPayments.PayOrder.class, Kind.of("pay_order")),
            entry(Orders.ConfirmOrder.class, Kind.of("confirm_order")),
            entry(Orders.CancelOrder.class, Kind.of("cancel_order")),
            entry(OrderRefunds.RefundOrder.class, Kind.of("refund_order")),
            entry(OrderRefunds.ReturnRefund.class, Kind.of("return_refund")),
            entry(Chargebacks.ChargebackOrder.class, Kind.of("chargeback_order")),
            entry(Chargebacks.ReverseChargeback.class, Kind.of("reverse_chargeback")),
            entry(BankSteps.Payout.class, Kind.of("payout")),
            entry(Returns.ReturnPayout.class, Kind.of("return_payout")),
            entry(BankSteps.SettleStep.class, Kind.of("settle_step")),
            entry(BankSteps.ResolveStep.class, Kind.of("resolve_step")),
            entry(PutSetting.class, new Kind("put_setting", List.of())));

    private static final Map<String, Class<? extends Action>> CLASSES = KINDS.entrySet().stream()
            .collect(Collectors.toUnmodifiableMap(kind -> kind.getValue().name, Map.Entry::getKey));

    private ApprovalTypes() {}

    static List<String> all() {
        return Stream.concat(
                        KINDS.values().stream().flatMap(kind -> kind.types.stream()),
                        Stream.of(PAYOUT_TO, TOKEN, ADJUSTMENT))
                .distinct()
                .sorted()
                .toList();
    }

    /** The command's own type comes first. Empty for a command that never waits for an approval. */
    static List<String> of(Command command, Event planned, StateView before) {
        Action action = command.action();
        Kind kind = KINDS.get(action.getClass());
        if (kind == null) {
            return List.of();
        }
        if (action instanceof PutSetting put) {
            return ofSetting(put);
        }
        if (command.id().startsWith(ADJUSTMENT_ID) || command.id().startsWith(FEES_ID)) {
            List<String> types = new ArrayList<>(kind.types);
            types.add(0, ADJUSTMENT);
            return types;
        }
        String sameEffect = sameEffect(action, planned, before);
        return sameEffect == null ? kind.types : List.of(kind.name, sameEffect);
    }

    private static @Nullable String sameEffect(Action action, Event planned, StateView before) {
        if (action instanceof Holds.UpdateHold update && update.amount() != null) {
            return update.amount()
                            > requireNonNull(before.get(StateTable.HOLDS, update.hold()))
                                    .amount()
                    ? "hold"
                    : null;
        }
        if (action instanceof OrderPayments.PayOrder) {
            return ApprovalAmounts.paidByAccounts(planned) > 0 ? TRANSFER : null;
        }
        if (action instanceof BankSteps.SettleStep settle && settle.outcome() == Step.Outcome.FAILED) {
            return switch (planned.steps().get(0).kind()) {
                case PAYOUT -> "return_payout";
                case BANK_REFUND -> "return_refund";
                default -> null;
            };
        }
        return null;
    }

    /** A revoked token has no hash, and revoking never waits. */
    private static List<String> ofSetting(PutSetting put) {
        if (put.key().startsWith(DESTINATION_KEY)) {
            return List.of(PAYOUT_TO);
        }
        boolean makesToken = put.key().startsWith(TOKEN_KEY)
                && put.value() != null
                && Json.read(put.value(), JsonNode.class).hasNonNull("hash");
        return makesToken ? List.of(TOKEN) : List.of();
    }

    static String kindOf(Action action) {
        return requireNonNull(KINDS.get(action.getClass())).name;
    }

    /** Null if another version stored the action in a form that this one cannot read. */
    public static @Nullable Action actionOf(Approval approval) {
        Class<? extends Action> type = CLASSES.get(approval.kind());
        return type == null ? null : Json.tryRead(approval.action(), type).orElse(null);
    }
}
