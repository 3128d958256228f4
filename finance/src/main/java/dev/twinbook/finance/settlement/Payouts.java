package dev.twinbook.finance.settlement;

import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.rules.BankSteps;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.IdempotencyRecord;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.ledger.writer.FreshReader;
import dev.twinbook.schemas.event.Approval;
import dev.twinbook.schemas.event.Digest;
import dev.twinbook.schemas.reply.Status;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Settlement's way to the Sets' writers. A payout's id names its day, account and try, so a writer takes it once. */
public final class Payouts {
    /**
     * @param receipt null if it has not been made
     * @param unapproved its approval, if that was declined or expired
     */
    record Try(
            String id,
            @Nullable IdempotencyRecord receipt,
            @Nullable Approval unapproved) {}

    private static final int MAX_TRIES = 10_000;

    final SetBatches sets;
    private final CommandReader commands;

    public Payouts(CommandSender sender, FreshReader reader, CommandReader commands) {
        this.sets = new SetBatches(sender, reader);
        this.commands = commands;
    }

    /** By account, the first try that was neither refused nor returned. One that was not approved is the day's last. */
    Map<String, Try> currentTries(LocalDate day, String set, List<String> accounts) {
        Map<String, Try> tries = new HashMap<>();
        List<String> left = accounts;
        for (int number = 1; !left.isEmpty(); number++) {
            if (number > MAX_TRIES) {
                throw new IllegalArgumentException("the payout of " + left.get(0) + " for " + day + " was refused "
                        + MAX_TRIES + " times; settle a later day");
            }
            String suffix = "." + number;
            List<String> ids = left.stream()
                    .map(account -> Names.OWN + "settle." + day + "." + account + suffix)
                    .toList();
            Map<String, IdempotencyRecord> made = sets.readAll(set, StateTable.IDEMPOTENCY_RECORDS, ids);
            Map<String, Approval> unapproved = sets.readAll(
                    set,
                    StateTable.UNAPPROVED,
                    made.entrySet().stream()
                            .filter(each -> each.getValue().status() == Status.REJECTED)
                            .map(Map.Entry::getKey)
                            .toList());
            for (int i = 0; i < ids.size(); i++) {
                IdempotencyRecord remembered = made.get(ids.get(i));
                if (remembered == null
                        || unapproved.containsKey(ids.get(i))
                        || (remembered.status() != Status.REJECTED && !remembered.reversed())) {
                    tries.put(left.get(i), new Try(ids.get(i), remembered, unapproved.get(ids.get(i))));
                }
            }
            left = left.stream().filter(account -> !tries.containsKey(account)).toList();
        }
        return tries;
    }

    /**
     * Read as a client's payout would be, so that the same channels and destinations are allowed.
     *
     * @throws IllegalArgumentException if it is invalid
     */
    BankSteps.Payout action(Destination to, long amount, String currency) {
        Map<String, Object> payout = new HashMap<>(Map.of("id", "settlement", "type", "payout"));
        payout.putAll(Map.of("account", to.account(), "channel", to.channel(), "destination", to.destination()));
        payout.putAll(Map.of("amount", amount, "currency", currency));
        if (to.name() != null) {
            payout.put("name", to.name());
        }
        return (BankSteps.Payout) commands.readFields(payout).action();
    }

    static Command command(String id, LocalDate day, BankSteps.Payout payout) {
        return new Command(id, Names.setOf(payout.account()), Digest.OF_ID, "settlement " + day, null, payout);
    }
}
