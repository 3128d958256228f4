package dev.twinbook.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.chaos.checker.CampaignHistory.Answer;
import dev.twinbook.chaos.checker.CampaignHistory.Close;
import dev.twinbook.chaos.checker.CampaignHistory.Read;
import dev.twinbook.chaos.checker.CampaignHistory.Sent;
import dev.twinbook.chaos.checker.CampaignHistory.WrittenFile;
import dev.twinbook.runtime.time.MonotonicTime;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What all clients of a campaign sent and saw, on one clock that never goes back. */
final class Recorder {
    final Queue<Sent> sent = new ConcurrentLinkedQueue<>();
    final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
    final Queue<Read> reads = new ConcurrentLinkedQueue<>();
    final Queue<Close> closes = new ConcurrentLinkedQueue<>();
    final Queue<WrittenFile> files = new ConcurrentLinkedQueue<>();

    private final long startMicros = System.currentTimeMillis() * 1000;
    private final MonotonicTime started = MonotonicTime.now();

    long nowMicros() {
        return startMicros + started.age().toNanos() / 1000;
    }

    Sent sending(String set, String identity, JsonNode command, String after) {
        Sent first = new Sent(command.path("id").asText(), set, identity, command, after, nowMicros());
        sent.add(first);
        return first;
    }

    Answer answered(String id, String status, String reason, long seq, long askedMicros) {
        Answer answer = new Answer(id, status, reason, seq, askedMicros, nowMicros());
        answers.add(answer);
        return answer;
    }
}
