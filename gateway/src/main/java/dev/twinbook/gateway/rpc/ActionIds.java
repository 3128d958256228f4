package dev.twinbook.gateway.rpc;

import static java.util.Map.entry;

import dev.twinbook.ledger.rules.Accounts;
import dev.twinbook.ledger.rules.Action;
import dev.twinbook.ledger.rules.Approvals;
import dev.twinbook.ledger.rules.BankSteps;
import dev.twinbook.ledger.rules.BetweenSets;
import dev.twinbook.ledger.rules.Chargebacks;
import dev.twinbook.ledger.rules.CommandBatch;
import dev.twinbook.ledger.rules.Deadline;
import dev.twinbook.ledger.rules.FiledPayouts;
import dev.twinbook.ledger.rules.Holds;
import dev.twinbook.ledger.rules.ImportTransfer;
import dev.twinbook.ledger.rules.LockBooks;
import dev.twinbook.ledger.rules.LostApprovals;
import dev.twinbook.ledger.rules.LostSteps;
import dev.twinbook.ledger.rules.Notices;
import dev.twinbook.ledger.rules.OrderPayments;
import dev.twinbook.ledger.rules.OrderRefunds;
import dev.twinbook.ledger.rules.Orders;
import dev.twinbook.ledger.rules.OwnNames;
import dev.twinbook.ledger.rules.PlacementVote;
import dev.twinbook.ledger.rules.PutDocument;
import dev.twinbook.ledger.rules.PutSetting;
import dev.twinbook.ledger.rules.Returns;
import dev.twinbook.ledger.rules.Transfers;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The id by which each kind of command travels between nodes. Fields travel by position, so classes and fields may be
 * renamed freely. Give a kind a new id when its fields change their order or their meaning.
 */
final class ActionIds {
    static final Map<String, Class<? extends Action>> TYPES = Map.ofEntries(
            entry("open_account", Accounts.OpenAccount.class),
            entry("update_account", Accounts.UpdateAccount.class),
            entry("freeze_account", Accounts.FreezeAccount.class),
            entry("unfreeze_account", Accounts.UnfreezeAccount.class),
            entry("set_limits", Accounts.SetLimits.class),
            entry("close_account", Accounts.CloseAccount.class),
            entry("transfer", Transfers.Transfer.class),
            entry("transfer_up_to", Transfers.TransferUpTo.class),
            entry("batch", CommandBatch.class),
            entry("update_hold", Holds.UpdateHold.class),
            entry("import_transfer", ImportTransfer.class),
            entry("reverse", Transfers.Reverse.class),
            entry("place_hold", Holds.PlaceHold.class),
            entry("capture_hold", Holds.CaptureHold.class),
            entry("release_hold", Holds.ReleaseHold.class),
            entry("create_order_of_parts", Orders.CreateOrder.class),
            entry("pay_order_from_sources", OrderPayments.PayOrder.class),
            entry("confirm_order", Orders.ConfirmOrder.class),
            entry("cancel_order", Orders.CancelOrder.class),
            entry("refund_order", OrderRefunds.RefundOrder.class),
            entry("return_refund", OrderRefunds.ReturnRefund.class),
            entry("chargeback_order", Chargebacks.ChargebackOrder.class),
            entry("reverse_chargeback", Chargebacks.ReverseChargeback.class),
            entry("payout", BankSteps.Payout.class),
            entry("return_payout", Returns.ReturnPayout.class),
            entry("file_payout", FiledPayouts.FilePayout.class),
            entry("on_statement", FiledPayouts.OnStatement.class),
            entry("refile", LostSteps.Refile.class),
            entry("bank_answered", BankSteps.BankAnswered.class),
            entry("settle_step", BankSteps.SettleStep.class),
            entry("resolve_step", BankSteps.ResolveStep.class),
            entry("send_transfer", BetweenSets.SendTransfer.class),
            entry("deliver", BetweenSets.Deliver.class),
            entry("peer_answered", BetweenSets.PeerAnswered.class),
            entry("refuse", BetweenSets.Refuse.class),
            entry("reopen", LostSteps.Reopen.class),
            entry("withdraw", LostSteps.Withdraw.class),
            entry("redeliver", LostSteps.Redeliver.class),
            entry("first_answer", LostSteps.FirstAnswer.class),
            entry("subscribe", Notices.Subscribe.class),
            entry("tried", Notices.Tried.class),
            entry("resend", Notices.Resend.class),
            entry("approve", Approvals.Approve.class),
            entry("decline", Approvals.Decline.class),
            entry("request_approval_again", LostApprovals.RequestAgain.class),
            entry("decide_approval_again", LostApprovals.DecideAgain.class),
            entry("deadline", Deadline.class),
            entry("forbidden", OwnNames.Forbidden.class),
            entry("placement_vote", PlacementVote.class),
            entry("lock_books", LockBooks.class),
            entry("put_document", PutDocument.class),
            entry("put_setting", PutSetting.class));

    static final Map<Class<?>, String> IDS =
            TYPES.entrySet().stream().collect(Collectors.toUnmodifiableMap(Map.Entry::getValue, Map.Entry::getKey));

    private ActionIds() {}
}
