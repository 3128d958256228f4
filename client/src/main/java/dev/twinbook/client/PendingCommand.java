package dev.twinbook.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/** A command's bytes, which are the same at every try, and its reply so far. One thread uses it. */
public final class PendingCommand {
    private final @Nullable String id;
    private final byte[] json;
    private ObjectNode reply;
    private boolean firstSentHere;

    public PendingCommand(@Nullable String id, byte[] json) {
        this.id = id;
        this.json = json;
        this.reply = ownReply(id, "retry", "unavailable", "not sent yet");
    }

    byte[] json() {
        return json;
    }

    public ObjectNode reply() {
        return reply;
    }

    public boolean isFinal() {
        return !needsRetry() && !isPending();
    }

    public boolean needsRetry() {
        return reply.path("status").asText().equals("retry");
    }

    boolean isPending() {
        return reply.path("status").asText().equals("pending");
    }

    void answered(ObjectNode answer) {
        if (isPending() && answer.path("status").asText().equals("retry")) {
            // It is durable, whatever keeps its Set from saying so again.
            return;
        }
        reply = answer;
        firstSentHere |= isPending() && !answer.has("duplicate");
        if (firstSentHere) {
            // Asking again about a pending command does not make it the user's duplicate.
            answer.remove("duplicate");
        }
    }

    void unanswered(String problem) {
        answered(ownReply(id, "retry", "unavailable", problem));
    }

    public void refuse(String problem) {
        answered(ownReply(id, "rejected", "invalid", problem));
    }

    private static ObjectNode ownReply(@Nullable String id, String status, String reason, String message) {
        return Response.JSON
                .createObjectNode()
                .put("id", id)
                .put("status", status)
                .put("reason", reason)
                .put("message", message);
    }
}
