package dev.twinbook.projections.sql;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.ledger.control.Act.Kind;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Approval;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.NotificationChange;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.json.Json;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says which events are administrative acts. */
final class EventActs {
    private EventActs() {}

    static @Nullable ActRow of(Event event) {
        // A command that finds the account as it wants it is accepted, but its event has no account.
        boolean changesAccount = !event.accounts().isEmpty();
        return switch (event.type()) {
            case ACCOUNT_OPENED -> changesAccount ? opening(event) : null;
            case ACCOUNT_CLOSED -> changesAccount ? status(event, Kind.ACCOUNT, "closed") : null;
            case ACCOUNT_FROZEN -> changesAccount ? status(event, Kind.FREEZE, "froze") : null;
            case ACCOUNT_UNFROZEN -> changesAccount ? status(event, Kind.FREEZE, "unfroze") : null;
            case LIMITS_SET -> changesAccount ? limits(event) : null;
            case TRANSFER_REVERSED ->
                ActRow.of(
                        event,
                        Kind.REVERSAL,
                        "reversed",
                        String.valueOf(event.reverses()),
                        Map.of("reversal", event.command()),
                        event.reference());
            case STEP_SETTLED -> event.steps().isEmpty() ? null : step(event, "settled");
            case STEP_RESOLVED -> event.steps().isEmpty() ? null : step(event, "resolved");
            case NOTIFICATION_RESENT -> resending(event);
            case APPROVAL_REQUESTED -> approval(event, "requested");
            case APPROVAL_GRANTED -> approval(event, "approved");
            case APPROVAL_DECLINED -> approval(event, "declined");
            case APPROVAL_EXPIRED -> approval(event, "expired");
            case SETTING_CHANGED -> SettingActs.of(event);
            default -> null;
        };
    }

    /** Only an account that may go negative needs an administrator. */
    private static @Nullable ActRow opening(Event event) {
        Account account = event.accounts().get(0);
        return account.allowNegative() && event.origin().via() != Origin.Via.SYSTEM
                ? ActRow.of(
                        event,
                        Kind.ACCOUNT,
                        "opened",
                        account.account(),
                        Map.of("allow_negative", true),
                        event.reference())
                : null;
    }

    private static ActRow status(Event event, Kind kind, String action) {
        Account account = event.accounts().get(0);
        return ActRow.of(
                        event,
                        kind,
                        action,
                        account.account(),
                        Map.of("status", EnumNames.of(account.status())),
                        event.reference())
                .under("status of " + account.account(), Map.of("status", EnumNames.of(Account.Status.OPEN)));
    }

    private static ActRow limits(Event event) {
        Account account = event.accounts().get(0);
        Map<String, ?> limits = SettingActs.fieldsOf(Json.MAPPER.valueToTree(account.limits()));
        return ActRow.of(
                        event, Kind.LIMITS, "set", account.account(), limits, "in minor units of " + account.currency())
                .under("limits of " + account.account(), Map.of());
    }

    private static ActRow step(Event event, String action) {
        Step step = event.steps().get(0);
        Map<String, Object> after = new HashMap<>(Map.of(
                "kind", step.kind(), "account", step.account(), "amount", step.amount(), "currency", step.currency()));
        if (step.outcome() != null) {
            after.put("outcome", step.outcome());
        }
        return ActRow.of(event, Kind.STEP, action, step.id(), after, step.note());
    }

    /** Of a change to the control Set it shows only the key, since the value may be a token's hash. */
    private static ActRow approval(Event event, String action) {
        Approval approval = requireNonNull(event.approval());
        Map<String, Object> after = new HashMap<>(Map.of("type", approval.type(), "maker", approval.maker()));
        approval.amounts().forEach(amount -> after.put(amount.currency(), amount.amount()));
        if (event.set().equals(Names.CONTROL_SET)) {
            after.put(
                    "changes",
                    Json.read(approval.action(), JsonNode.class).path("key").asText());
        }
        return ActRow.of(event, Kind.APPROVAL, action, approval.command(), after, approval.reason());
    }

    private static ActRow resending(Event event) {
        NotificationChange change = requireNonNull(event.notifying());
        Map<String, ?> after = Map.of("endpoint", change.endpoint(), "number", change.number());
        return ActRow.of(event, Kind.NOTIFICATION, "resent", change.payee(), after, null);
    }
}
