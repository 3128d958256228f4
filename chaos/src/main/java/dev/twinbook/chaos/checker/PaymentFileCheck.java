package dev.twinbook.chaos.checker;

import static dev.twinbook.chaos.checker.Invariant.IN_ONE_FILE;

import dev.twinbook.chaos.checker.CampaignHistory.BankLine;
import dev.twinbook.chaos.checker.CampaignHistory.Logged;
import dev.twinbook.chaos.checker.CampaignHistory.Sent;
import dev.twinbook.chaos.checker.CampaignHistory.WrittenFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compares the payment files that were written, some of them more than once, with the accepted payouts by file. */
record PaymentFileCheck(CampaignHistory history, Outcomes outcomes, Violations found) {
    void run() {
        Map<String, WrittenFile> files = new HashMap<>();
        for (WrittenFile file : history.files()) {
            WrittenFile first = files.computeIfAbsent(file.id(), unused -> file);
            found.unless(file.equals(first), IN_ONE_FILE, first, "was written again as", file);
        }
        Map<BankLine, Integer> excess = new HashMap<>();
        files.values().forEach(file -> file.payouts().forEach(line -> excess.merge(line, 1, Integer::sum)));
        for (Sent sent : history.sent()) {
            if (sent.command().path("channel").asText().equals(CampaignHistory.FILE_CHANNEL)
                    && outcomes.wasAnswered(sent, "accepted")) {
                List<Logged> events = outcomes.events(sent.set(), sent.id());
                String step = events.isEmpty() ? "" : events.get(0).step();
                excess.merge(new BankLine(step, -sent.command().path("amount").asLong()), -1, Integer::sum);
            }
        }
        excess.forEach((line, by) -> found.unless(by == 0, IN_ONE_FILE, "the files have", by, "more of", line));
    }
}
