package dev.twinbook.app.cli.recovery;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.client.FileSubmission;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.client.Backoff;
import dev.twinbook.gateway.api.LostStepApi;
import dev.twinbook.replication.failover.LostCommands;
import dev.twinbook.replication.failover.TailSurvey;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Event;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;

/** Sends set-aside events again, in their order: the parts of steps to be restored, and the rest as client commands. */
final class Resubmission {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private final HttpCalls api;
    private final FileSubmission submission;
    private final LostCommands commands;
    private final TailSurvey survey;
    private final PrintWriter out;
    private long rejected;

    Resubmission(HttpCalls api, LostCommands commands, TailSurvey survey, PrintWriter out) {
        this.api = api;
        this.submission = FileSubmission.notAwaitingApprovals(api, TIMEOUT);
        this.commands = commands;
        this.survey = survey;
        this.out = out;
    }

    /** How many were rejected now, but not the first time. */
    long rejected() {
        return rejected;
    }

    void send(List<Event> batch) {
        for (List<Event> run : survey.runsOf(batch)) {
            if (TailSurvey.isRestored(run.get(0))) {
                restore(run);
            } else {
                submit(run);
            }
        }
    }

    private void submit(List<Event> events) {
        byte[] lines = commands.lines(events).getBytes(StandardCharsets.UTF_8);
        try {
            submission.run(new ByteArrayInputStream(lines), replies -> replies.forEach(reply -> print(reply, false)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void restore(List<Event> events) {
        LostStepApi.Request request = new LostStepApi.Request(events.stream()
                .map(event -> new LostStepApi.LostEvent(Schemas.EVENTS.encode(event), survey.settlement(event)))
                .toList());
        JsonNode replies = repeatUntilFinished(request, events.get(0)).path("replies");
        for (int i = 0; i < events.size(); i++) {
            if (TailSurvey.isSomeonesCommand(events.get(i))) {
                print(replies.get(i), survey.wasRejected(events.get(i)));
            }
        }
    }

    private JsonNode repeatUntilFinished(LostStepApi.Request request, Event first) {
        Backoff backoff = new Backoff();
        MonotonicTime started = MonotonicTime.now();
        while (!started.isOlderThan(TIMEOUT)) {
            JsonNode result = api.postJson(LostStepApi.PATH, request).orFail();
            if (result.path("finished").asBoolean()) {
                return result;
            }
            backoff.pace(false);
        }
        throw Failure.unreachable(
                "the steps from seq %d on still wait for a Set after %d s; see twinbook status, and then resubmit again"
                        .formatted(first.seq(), TIMEOUT.toSeconds()));
    }

    private void print(JsonNode reply, boolean wasRejected) {
        rejected += !wasRejected && reply.path("status").asText().equals("rejected") ? 1 : 0;
        out.print(reply + "\n");
    }
}
