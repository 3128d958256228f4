package dev.twinbook.chaos.checker;

import static dev.twinbook.chaos.checker.Invariant.COPIES_AGREE;

import dev.twinbook.chaos.checker.CampaignHistory.Copy;
import dev.twinbook.chaos.checker.CampaignHistory.Logged;
import java.util.List;

/** Judges a history by the manual alone. This package uses no other code of Twinbook's, so that it shares no mistake. */
public final class Checker {
    private Checker() {}

    public static Violations check(CampaignHistory history) {
        Violations found = new Violations();
        Outcomes outcomes = new Outcomes(history);
        new AnswerCheck(history, outcomes, found).run();
        new LinearizabilityCheck(history, outcomes, found).run();
        new BalanceCheck(history, outcomes, found).run();
        new BatchCheck(history, outcomes, found).run();
        new ApprovalCheck(history, outcomes, found).run();
        new MonthCheck(history, outcomes, found).run();
        new PaymentFileCheck(history, outcomes, found).run();
        for (Copy copy : history.copies()) {
            compare(copy, history.logs().getOrDefault(copy.set(), List.of()), found);
        }
        return found;
    }

    private static void compare(Copy copy, List<Logged> log, Violations found) {
        long reached = 0;
        for (Logged event : copy.events()) {
            boolean same = event.seq() <= log.size() && event.equals(log.get((int) event.seq() - 1));
            found.unless(same, COPIES_AGREE, copy.place(), "has another", event, "of", copy.set());
            found.unless(event.seq() <= reached + 1, COPIES_AGREE, copy.place(), "has a hole before", event);
            reached = Math.max(reached, event.seq());
        }
        found.unless(reached >= log.size(), COPIES_AGREE, copy.place(), "has", copy.set(), "only up to", reached);
    }
}
