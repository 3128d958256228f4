package dev.twinbook.chaos.checker;

import static dev.twinbook.chaos.checker.Invariant.APPROVED_FIRST;
import static dev.twinbook.chaos.checker.Invariant.DECIDED_ONCE;
import static java.util.stream.Collectors.groupingBy;

import dev.twinbook.chaos.checker.CampaignHistory.Logged;
import dev.twinbook.chaos.checker.CampaignHistory.Sent;
import java.util.List;
import java.util.Map;

/** Compares each transfer that needs an approval with the decisions that the log accepted. */
record ApprovalCheck(CampaignHistory history, Outcomes outcomes, Violations found) {
    void run() {
        Map<String, List<Sent>> decisions = history.sent().stream()
                .filter(sent -> sent.is("approve") || sent.is("decline"))
                .filter(sent -> outcomes.events(sent.set(), sent.id()).stream().anyMatch(Logged::isAccepted))
                .collect(groupingBy(sent -> sent.command().path("command").asText()));
        history.sent().stream()
                .filter(sent -> sent.is("transfer"))
                .filter(sent -> sent.command().path("amount").asLong() > CampaignHistory.APPROVAL_ABOVE)
                .forEach(transfer -> check(transfer, decisions.getOrDefault(transfer.id(), List.of())));
    }

    private void check(Sent transfer, List<Sent> decisions) {
        List<Logged> events = outcomes.events(transfer.set(), transfer.id());
        long requests = events.stream().filter(Logged::awaitsApproval).count();
        found.unless(requests <= 1 && decisions.size() == requests, DECIDED_ONCE, transfer, "has", decisions);
        long approvedAt = decisions.stream()
                .filter(decision ->
                        decision.is("approve") && !decision.identity().equals(transfer.identity()))
                .mapToLong(approval -> outcomes.firstSeq(approval.set(), approval.id()))
                .min()
                .orElse(Long.MAX_VALUE);
        for (Logged event : events) {
            boolean acts = event.isAccepted()
                    || !event.snapshots().isEmpty()
                    || !event.postings().isEmpty();
            found.unless(!acts || event.seq() > approvedAt, APPROVED_FIRST, event, "has only", decisions);
        }
    }
}
