package dev.twinbook.chaos.checker;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * What clients sent and saw, and what was stored once every step and deadline had passed. Times are the clients' own,
 * in microseconds since 1970. Text that is absent is empty.
 *
 * @param logs each Set's events, in one city
 */
public record CampaignHistory(
        List<Sent> sent,
        List<Answer> answers,
        List<Read> reads,
        Map<String, List<Logged>> logs,
        List<Copy> copies,
        List<BankLine> bank,
        List<Close> closes,
        List<WrittenFile> files) {
    /** A transfer of more cents than this needs an approval. */
    public static final long APPROVAL_ABOVE = 1000;

    /** The channel that pays by payment files. */
    public static final String FILE_CHANNEL = "sepa";

    private static final ObjectMapper JSON = new ObjectMapper();

    /**
     * @param identity whose token sent it, or Kafka
     * @param after the command that was published just before it under the same Kafka key
     */
    public record Sent(String id, String set, String identity, JsonNode command, String after, long firstMicros) {
        boolean is(String type) {
            return command.path("type").asText().equals(type);
        }
    }

    /** Any reply but {@code retry}. The seq is 0 if it has none. */
    public record Answer(String id, String status, String reason, long seq, long askedMicros, long answeredMicros) {
        public boolean settles() {
            return !status.equals("pending");
        }
    }

    /** A fresh read. */
    public record Read(Snapshot seen, long askedMicros, long answeredMicros) {}

    public record Snapshot(String account, long version, long balance, long held) {}

    public record Posting(String account, long amount) {}

    public record Logged(
            long seq,
            long micros,
            String command,
            String status,
            String reason,
            String step,
            List<Posting> postings,
            List<Snapshot> snapshots) {
        boolean settles() {
            return !status.equals("pending");
        }

        boolean isAccepted() {
            return status.equals("accepted");
        }

        boolean awaitsApproval() {
            return reason.equals("awaiting_approval");
        }
    }

    /** Another city's log, or a topic, which may repeat events. */
    public record Copy(String place, String set, List<Logged> events) {}

    /** Money in is positive. */
    public record BankLine(String reference, long amount) {}

    /** A close of a month that returned, with each Set's last seq in its figures. */
    public record Close(String month, Map<String, Long> cut, long answeredMicros) {}

    /** A payment file, as one command wrote it. */
    public record WrittenFile(String id, List<BankLine> payouts) {}

    public static CampaignHistory read(InputStream gzipped) throws IOException {
        return JSON.readValue(new GZIPInputStream(gzipped), CampaignHistory.class);
    }

    public void write(Path file) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            JSON.writeValue(out, this);
        }
    }

    static String setOf(String name) {
        return name.substring(name.indexOf('@') + 1);
    }
}
