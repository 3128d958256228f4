package dev.twinbook.finance.reconcile;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.finance.reconcile.ImportBooker.Suggested;
import dev.twinbook.finance.reconcile.ImportBooker.Suggestion;
import dev.twinbook.finance.reconcile.ImportBooker.UnbookedLine;
import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.reconcile.match.FeeLines.FeeKey;
import dev.twinbook.finance.reconcile.match.Reversals;
import dev.twinbook.finance.reconcile.source.BankMovement;
import dev.twinbook.finance.reconcile.source.BankMovements;
import dev.twinbook.finance.reconcile.source.ReconciliationSources;
import dev.twinbook.finance.reconcile.source.Subject;
import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.ledger.rules.IdempotencyRecord;
import dev.twinbook.ledger.rules.OrderDebit;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.schemas.command.CommandLimits;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.json.Json;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the command that would book a chargeback, its reversal or a return, where a line names exactly one payment. */
record Suggestions(ReconciliationSources sources, Adjustments adjustments) {
    private static final int MAX_LINES = 5_000;

    /** Card networks allow a dispute for 120 days, and take weeks to decide it. */
    private static final int DAYS_BACK = 200;

    /** For money in that does not say what it is, which is common and mostly no return. */
    private static final int DAYS_BACK_UNSTATED = 31;

    /** The lines among the breaks that may take a payment back. Those that say so come first. */
    static List<UnbookedLine> linesOf(List<Break> open) {
        Map<FeeKey, Long> fees = new HashMap<>();
        open.stream()
                .filter(Break::unbookedFee)
                .forEach(each -> fees.put(FeeKey.ofFee(each.theirs().get(0)), each.id()));
        List<UnbookedLine> lines = new ArrayList<>();
        for (Break each : open) {
            if (!each.ours().isEmpty() || each.theirs().size() != 1) {
                continue;
            }
            StatementEntry line = each.theirs().get(0);
            boolean unstatedCredit =
                    line.amount() > 0 && line.kind() == EntryKind.OTHER && each.type() == Break.Type.ONLY_THEIRS;
            if ((unstatedCredit || isStated(line)) && !Reversals.namesIn(line).isEmpty()) {
                Long fee = fees.remove(FeeKey.ofPayment(line));
                lines.add(
                        fee == null
                                ? new UnbookedLine(List.of(each.id()), line, 0)
                                : new UnbookedLine(List.of(each.id(), fee), line, line.fee()));
            }
        }
        return lines.stream()
                .sorted(Comparator.comparing(each -> !isStated(each.line())))
                .limit(MAX_LINES)
                .toList();
    }

    private static boolean isStated(StatementEntry line) {
        return Reversals.kindOf(line).isPresent();
    }

    Suggested of(Subject subject, List<UnbookedLine> lines) {
        if (lines.isEmpty() || subject.channels().isEmpty()) {
            return Suggested.NOTHING;
        }
        LocalDate since = lines.stream()
                .map(each -> each.line().date().minusDays(isStated(each.line()) ? DAYS_BACK : DAYS_BACK_UNSTATED))
                .min(Comparator.naturalOrder())
                .orElseThrow();
        Set<String> names = lines.stream()
                .flatMap(each -> Reversals.namesIn(each.line()).stream())
                .collect(Collectors.toSet());
        Map<String, List<BankMovement>> byName = new HashMap<>();
        Map<String, List<BankMovement>> byOrder = new HashMap<>();
        BankMovements found = sources.bankMovements(subject, names, since);
        for (BankMovement each : found.movements()) {
            each.names()
                    .forEach(name -> byName.computeIfAbsent(name, unused -> new ArrayList<>())
                            .add(each));
            if (each.order() != null) {
                byOrder.computeIfAbsent(each.order(), unused -> new ArrayList<>())
                        .add(each);
            }
        }
        Set<String> ids = new HashSet<>();
        List<Suggestion> suggestions = new ArrayList<>();
        for (UnbookedLine each : lines) {
            List<BankMovement> named = Reversals.namesIn(each.line()).stream()
                    .flatMap(name -> byName.getOrDefault(name, List.of()).stream())
                    .filter(movement -> movement.currency().equals(each.line().currency()))
                    .distinct()
                    .toList();
            List<BankMovement> related = named.stream()
                    .flatMap(movement -> movement.order() == null
                            ? Stream.of(movement)
                            : requireNonNull(byOrder.get(movement.order())).stream())
                    .distinct()
                    .toList();
            commandFor(each, named, related)
                    .filter(command -> ids.add(command.path("id").asText()))
                    .ifPresent(command -> suggestions.add(new Suggestion(each.breaks(), command)));
        }
        return new Suggested(
                suggestions,
                found
                        .omitted()
                        .map(months ->
                                "older payments were not searched for chargebacks and returns to suggest: " + months)
                        .stream()
                        .toList());
    }

    /** @param related what the line names, with all else of the same orders */
    private Optional<ObjectNode> commandFor(
            UnbookedLine unbooked, List<BankMovement> named, List<BankMovement> related) {
        return switch (Reversals.kindOf(unbooked.line()).orElse(EntryKind.OTHER)) {
            case CHARGEBACK -> chargeback(unbooked, related);
            case CHARGEBACK_REVERSAL -> reversal(unbooked, related);
            case RETURNED_PAYOUT -> returned(unbooked, ofType(named, EventType.PAYOUT_PAID), true);
            case RETURNED_REFUND -> returned(unbooked, sent(named, related, Set.of(EventType.ORDER_REFUNDED)), true);
            case RETURNED_TRANSFER ->
                returned(unbooked, sent(named, related, Set.of(EventType.ORDER_REFUNDED, EventType.PAYOUT_PAID)), true);
            // Money in that also names the order's charge may be a second payment.
            default ->
                ofType(named, EventType.ORDER_PAID).isEmpty()
                        ? returned(
                                unbooked,
                                sent(named, named, Set.of(EventType.ORDER_REFUNDED, EventType.PAYOUT_PAID)),
                                false)
                        : Optional.empty();
        };
    }

    private static List<BankMovement> sent(List<BankMovement> named, List<BankMovement> related, Set<EventType> types) {
        List<BankMovement> among = named.stream().anyMatch(each -> types.contains(each.type())) ? named : related;
        return among.stream().filter(each -> types.contains(each.type())).toList();
    }

    private Optional<ObjectNode> chargeback(UnbookedLine unbooked, List<BankMovement> related) {
        long taken = -unbooked.line().amount();
        // A chargeback of this amount that is in force may be this very one, so a person must decide.
        if (!chargebacksOf(taken, related).isEmpty()) {
            return Optional.empty();
        }
        return sole(ofType(related, EventType.ORDER_PAID)).flatMap(charge -> {
            Order order = adjustments
                    .read(charge.set(), StateTable.ORDERS, requireNonNull(charge.order()))
                    .orElse(null);
            long amount = Math.min(taken, charge.amount());
            if (order == null || order.allParts().size() > 1 || amount > charge.amount() - order.chargedBack()) {
                return Optional.empty();
            }
            return command("chargeback_order", charge, unbooked, taken - amount + unbooked.fee())
                    .map(command -> command.put("order", charge.order()).put("amount", amount));
        });
    }

    private Optional<ObjectNode> reversal(UnbookedLine unbooked, List<BankMovement> related) {
        return sole(chargebacksOf(unbooked.line().amount(), related)).flatMap(chargeback -> {
            long feeBack = unbooked.line().amount() - unbooked.fee() - chargedBack(chargeback);
            return feeBack > chargeback.amount() - chargedBack(chargeback)
                    ? Optional.empty()
                    : command("reverse_chargeback", chargeback, unbooked, feeBack)
                            .map(command -> command.put("chargeback", chargeback.command())
                                    .put("set", chargeback.set()));
        });
    }

    /** Those in force that took this amount, with their fee or without it. */
    private List<BankMovement> chargebacksOf(long amount, List<BankMovement> related) {
        return inForce(ofType(related, EventType.ORDER_CHARGED_BACK)).stream()
                .filter(each -> each.amount() == amount || chargedBack(each) == amount)
                .toList();
    }

    private long chargedBack(BankMovement chargeback) {
        return adjustments
                .read(chargeback.set(), StateTable.ORDER_DEBITS, chargeback.command())
                .map(OrderDebit::changes)
                .map(changes -> changes.get(0).chargedBack())
                .orElse(chargeback.amount());
    }

    /** @param stated whether the line says that it is a return, so that a smaller amount is one less a fee */
    private Optional<ObjectNode> returned(UnbookedLine unbooked, List<BankMovement> sent, boolean stated) {
        long back = unbooked.line().amount();
        return sole(inForce(sent))
                .filter(each -> stated ? back <= each.amount() : back == each.amount())
                .flatMap(each -> {
                    String what = each.type() == EventType.PAYOUT_PAID ? "payout" : "refund";
                    return command("return_" + what, each, unbooked, each.amount() - back + unbooked.fee())
                            .map(command -> command.put(what, each.command()).put("set", each.set()));
                });
    }

    /** The id is made of what the command is about, so that booking it twice books it once. */
    private Optional<ObjectNode> command(String type, BankMovement of, UnbookedLine unbooked, long fee) {
        if (fee < 0) {
            return Optional.empty();
        }
        StatementEntry line = unbooked.line();
        String about = type + " " + of.command() + (type.equals("chargeback_order") ? " " + line.amount() : "");
        ObjectNode command = Json.MAPPER
                .createObjectNode()
                .put("id", adjustments.currentId(of.set(), "statement." + Adjustments.shortHash(about)))
                .put("type", type);
        if (!line.reference().isEmpty()
                && line.reference().length() <= CommandLimits.REFERENCE
                && line.reference().codePoints().noneMatch(Breaks::isUnstorable)) {
            command.put("reference", line.reference());
        }
        if (fee > 0) {
            command.put("fee", fee);
        }
        if (!line.date().isBefore(of.day()) && adjustments.mayDate(of.set(), line.date(), sources.zone())) {
            command.put("effective_on", line.date().toString());
        }
        return Optional.of(command);
    }

    private List<BankMovement> inForce(List<BankMovement> movements) {
        return movements.stream()
                .filter(each -> adjustments
                        .read(each.set(), StateTable.IDEMPOTENCY_RECORDS, each.command())
                        .filter(IdempotencyRecord::reversed)
                        .isEmpty())
                .toList();
    }

    private static List<BankMovement> ofType(List<BankMovement> movements, EventType type) {
        return movements.stream().filter(each -> each.type() == type).toList();
    }

    private static Optional<BankMovement> sole(List<BankMovement> movements) {
        return movements.size() == 1 ? Optional.of(movements.get(0)) : Optional.empty();
    }
}
