package dev.twinbook.chaos.checker;

import static dev.twinbook.chaos.checker.Invariant.MONTH_STAYS_CLOSED;

import dev.twinbook.chaos.checker.CampaignHistory.Close;
import dev.twinbook.chaos.checker.CampaignHistory.Sent;
import java.time.LocalDate;
import java.time.YearMonth;

/** Compares each accepted command that was dated back with the closes of its month and of later ones. */
record MonthCheck(CampaignHistory history, Outcomes outcomes, Violations found) {
    void run() {
        history.sent().stream()
                .filter(sent -> sent.command().has("effective_on") && outcomes.wasAnswered(sent, "accepted"))
                .forEach(this::check);
    }

    private void check(Sent sent) {
        YearMonth month = YearMonth.from(
                LocalDate.parse(sent.command().path("effective_on").asText()));
        long seq = outcomes.firstSeq(sent.set(), sent.id());
        for (Close close : history.closes()) {
            YearMonth closed = YearMonth.parse(close.month());
            found.unless(
                    month.isAfter(closed) || sent.firstMicros() <= close.answeredMicros(),
                    MONTH_STAYS_CLOSED,
                    sent,
                    "was sent after",
                    close);
            found.unless(
                    !month.equals(closed) || seq <= close.cut().getOrDefault(sent.set(), 0L),
                    MONTH_STAYS_CLOSED,
                    sent,
                    "is at",
                    seq,
                    "and so outside the figures of",
                    close);
        }
    }
}
