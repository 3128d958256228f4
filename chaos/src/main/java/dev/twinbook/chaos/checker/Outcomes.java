package dev.twinbook.chaos.checker;

import static java.util.stream.Collectors.groupingBy;

import dev.twinbook.chaos.checker.CampaignHistory.Answer;
import dev.twinbook.chaos.checker.CampaignHistory.Logged;
import dev.twinbook.chaos.checker.CampaignHistory.Sent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What became of each command: as its clients heard, and as its Set's log has it. */
final class Outcomes {
    private final Map<String, List<Answer>> answers;
    private final Map<String, Map<String, List<Logged>>> events = new HashMap<>();

    Outcomes(CampaignHistory history) {
        answers = history.answers().stream().collect(groupingBy(Answer::id));
        history.logs().forEach((set, log) -> events.put(set, log.stream().collect(groupingBy(Logged::command))));
    }

    List<Answer> answers(Sent sent) {
        return answers.getOrDefault(sent.id(), List.of());
    }

    boolean wasAnswered(Sent sent, String status) {
        return answers(sent).stream().anyMatch(answer -> answer.status().equals(status));
    }

    /** 0 if the command has no event. */
    long firstSeq(String set, String id) {
        return events(set, id).stream().mapToLong(Logged::seq).min().orElse(0);
    }

    List<Logged> events(String set, String id) {
        return events.getOrDefault(set, Map.of()).getOrDefault(id, List.of());
    }
}
