package dev.twinbook.bench.checker;

import static dev.twinbook.bench.checker.Promise.COPIES_AGREE;

import dev.twinbook.bench.checker.History.Copy;
import dev.twinbook.bench.checker.History.Logged;
import java.util.List;

/** Judges a history by the manual alone. This package uses no other code of Twinbook's, so that it shares no mistake. */
public final class Checker {
    private Checker() {}

    public static Violations check(History history) {
        Violations found = new Violations();
        Outcomes outcomes = new Outcomes(history);
        new AnswerCheck(history, outcomes, found).run();
        new OrderCheck(history, outcomes, found).run();
        new MoneyCheck(history, outcomes, found).run();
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
