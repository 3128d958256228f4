package dev.twinbook.chaos.checker;

import static dev.twinbook.chaos.checker.Invariant.KEPT_ONCE;
import static dev.twinbook.chaos.checker.Invariant.ONE_ANSWER;
import static dev.twinbook.chaos.checker.Invariant.REJECTED_MOVES_NOTHING;
import static dev.twinbook.chaos.checker.Invariant.TRUE_TIME;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import dev.twinbook.chaos.checker.CampaignHistory.Answer;
import dev.twinbook.chaos.checker.CampaignHistory.Logged;
import dev.twinbook.chaos.checker.CampaignHistory.Posting;
import dev.twinbook.chaos.checker.CampaignHistory.Sent;
import java.util.List;
import java.util.Map;

/** Compares each command's answers with each other and with its events. */
record AnswerCheck(CampaignHistory history, Outcomes outcomes, Violations found) {
    /** A writer's clock may be 5 s off. */
    private static final long MAX_MICROS_AHEAD = 6_000_000;

    void run() {
        for (Sent sent : history.sent()) {
            // A maker's own approval is forbidden, and the Set does not store that.
            List<Answer> answers = outcomes.answers(sent).stream()
                    .filter(answer -> !(sent.is("approve") && answer.reason().equals("forbidden")))
                    .toList();
            if (answers.isEmpty() && !outcomes.answers(sent).isEmpty()) {
                continue;
            }
            List<Logged> events = outcomes.events(sent.set(), sent.id());
            long endings = events.stream().filter(Logged::settles).count();
            long afterApproval =
                    events.stream().filter(event -> !event.awaitsApproval()).count();
            found.unless(endings == 1 && afterApproval <= 2, KEPT_ONCE, sent, "has the events", events);
            answers.forEach(answer -> findInLog(answer, events));
            compare(sent, answers);
            if (outcomes.wasAnswered(sent, "rejected")) {
                Map<String, Long> moved = events.stream()
                        .flatMap(event -> event.postings().stream())
                        .collect(groupingBy(Posting::account, summingLong(Posting::amount)));
                found.unless(
                        moved.values().stream().allMatch(sum -> sum == 0),
                        REJECTED_MOVES_NOTHING,
                        sent,
                        "moved",
                        moved);
            }
        }
    }

    private void findInLog(Answer answer, List<Logged> events) {
        List<Logged> same = events.stream()
                .filter(event -> event.seq() == answer.seq()
                        && event.status().equals(answer.status())
                        && event.reason().equals(answer.reason()))
                .toList();
        found.unless(same.size() == 1, KEPT_ONCE, answer, "is not among", events);
        for (Logged event : same) {
            found.unless(
                    event.micros() <= answer.answeredMicros() + MAX_MICROS_AHEAD, TRUE_TIME, answer, "is from", event);
        }
    }

    private void compare(Sent sent, List<Answer> answers) {
        List<Answer> finals = answers.stream().filter(Answer::settles).toList();
        long different = finals.stream()
                .map(answer -> List.of(answer.status(), answer.reason(), answer.seq()))
                .distinct()
                .count();
        found.unless(different == 1, ONE_ANSWER, sent, "has the final answers", finals);
        long settledMicros =
                finals.stream().mapToLong(Answer::answeredMicros).min().orElse(Long.MAX_VALUE);
        for (Answer answer : answers) {
            found.unless(
                    answer.settles() || answer.askedMicros() <= settledMicros, ONE_ANSWER, answer, "follows", finals);
        }
    }
}
