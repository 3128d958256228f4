package dev.twinbook.chaos.checker;

import static dev.twinbook.chaos.checker.Invariant.BALANCES_EXPLAINED;
import static dev.twinbook.chaos.checker.Invariant.BANK_AGREES;
import static dev.twinbook.chaos.checker.Invariant.CONSERVED;
import static dev.twinbook.chaos.checker.Invariant.NO_OVERDRAFT;
import static java.util.stream.Collectors.toSet;

import dev.twinbook.chaos.checker.CampaignHistory.BankLine;
import dev.twinbook.chaos.checker.CampaignHistory.Logged;
import dev.twinbook.chaos.checker.CampaignHistory.Posting;
import dev.twinbook.chaos.checker.CampaignHistory.Sent;
import dev.twinbook.chaos.checker.CampaignHistory.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Adds up the logs' entries, and compares them with the commands and with the bank. */
record BalanceCheck(CampaignHistory history, Outcomes outcomes, Violations found) {
    /** These book what a bank did by itself, and the load does not tell the simulated bank of them. */
    private static final List<String> NOT_ON_STATEMENT =
            List.of("chargeback_order", "reverse_chargeback", "return_refund", "return_payout");

    void run() {
        Set<String> guarded = history.sent().stream()
                .map(Sent::command)
                .filter(command -> command.path("type").asText().equals("open_account"))
                .filter(command -> !command.path("allow_negative").asBoolean())
                .map(command -> command.path("account").asText())
                .collect(toSet());
        List<Logged> events =
                history.logs().values().stream().flatMap(List::stream).toList();
        Map<String, Long> balances = new HashMap<>();
        Map<String, Long> held = new HashMap<>();
        for (Logged event : events) {
            event.postings().forEach(posting -> balances.merge(posting.account(), posting.amount(), Long::sum));
            found.unless(event.postings().stream().mapToLong(Posting::amount).sum() == 0, CONSERVED, event);
            for (Snapshot snapshot : event.snapshots()) {
                long balance = balances.getOrDefault(snapshot.account(), 0L);
                held.put(snapshot.account(), snapshot.held());
                found.unless(snapshot.balance() == balance, CONSERVED, "entries add up to", balance, "at", event);
                found.unless(!guarded.contains(snapshot.account()) || balance >= snapshot.held(), NO_OVERDRAFT, event);
            }
        }
        held.forEach((account, rest) -> found.unless(rest == 0, BALANCES_EXPLAINED, account, "still holds", rest));
        compareWithCommands(balances);
        compareWithBank(events);
    }

    private void compareWithCommands(Map<String, Long> balances) {
        Map<String, Long> excess = new HashMap<>(balances);
        List<Sent> accepted = history.sent().stream()
                .filter(sent -> outcomes.wasAnswered(sent, "accepted"))
                .toList();
        BalanceModel.balancesAfter(accepted, outcomes)
                .forEach((account, due) -> excess.merge(account, -due, Long::sum));
        excess.forEach((account, by) -> found.unless(by == 0, BALANCES_EXPLAINED, account, "is off by", by));
    }

    private void compareWithBank(List<Logged> events) {
        Set<String> untold = history.sent().stream()
                .filter(sent -> NOT_ON_STATEMENT.stream().anyMatch(sent::is))
                .map(Sent::id)
                .collect(toSet());
        Map<BankLine, Integer> excess = new HashMap<>();
        history.bank().forEach(line -> excess.merge(line, 1, Integer::sum));
        for (Logged event : events) {
            for (Posting posting : event.postings()) {
                if (posting.account().startsWith("sys.channel.sandbox.") && !untold.contains(event.command())) {
                    excess.merge(new BankLine(event.step(), -posting.amount()), -1, Integer::sum);
                }
            }
        }
        excess.forEach((line, by) -> found.unless(by == 0, BANK_AGREES, "the bank has", by, "more of", line));
    }
}
