package dev.twinbook.audit.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.projections.cut.Cut;
import dev.twinbook.schemas.json.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a whole backup consists of. Only the files that it lists count, so a backup takes effect when the manifest is
 * replaced.
 *
 * @param deployment the hash of the control Set's first batch
 * @param sets by name, with the control Set
 */
public record Manifest(
        int format,
        String deployment,
        Instant takenAt,
        BooksProfile profile,
        List<SchemaFile> schemas,
        SortedMap<String, SetSegments> sets) {

    static final String FILE = "manifest.json";
    static final int FORMAT = 1;

    /** One of the backup's files. */
    public record Stored(String name, long bytes, String sha256) {}

    /** @param fingerprint in hex */
    public record SchemaFile(String fingerprint, Stored file) {}

    /** A run of whole batches, with the seq, hash and time of its last. */
    public record Segment(long seq, String hash, Instant time, Stored file) {}

    /** One Set's log, from its first batch on. */
    public record SetSegments(long generation, List<Segment> segments) {
        static final SetSegments EMPTY = new SetSegments(1, List.of());

        public Position end() {
            return Manifest.end(segments);
        }
    }

    static Position end(List<Segment> segments) {
        if (segments.isEmpty()) {
            return Position.START;
        }
        Segment last = segments.get(segments.size() - 1);
        return new Position(last.seq(), new Hash(last.hash()));
    }

    public SetSegments logOf(String set) {
        return sets.getOrDefault(set, SetSegments.EMPTY);
    }

    public Cut cut() {
        SortedMap<String, Position> ends = new TreeMap<>();
        sets.forEach((set, log) -> ends.put(set, log.end()));
        return new Cut(ends);
    }

    List<Stored> files() {
        return Stream.concat(
                        schemas.stream().map(SchemaFile::file),
                        sets.values().stream()
                                .flatMap(log -> log.segments().stream())
                                .map(Segment::file))
                .toList();
    }

    /** The hash of the manifest as compact JSON. The file carries it, so that a change to the manifest itself shows. */
    public String sha256() {
        return sha256(Json.MAPPER.valueToTree(this));
    }

    private static String sha256(JsonNode content) {
        return BackupFolder.sha256(content.toString().getBytes(UTF_8));
    }

    byte[] encode() {
        ObjectNode file =
                Json.MAPPER.createObjectNode().put("sha256", sha256()).set("backup", Json.MAPPER.valueToTree(this));
        return (file.toPrettyString() + "\n").getBytes(UTF_8);
    }

    static Manifest decode(byte[] bytes, Path folder) {
        try {
            JsonNode file = Json.MAPPER
                    .reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(new String(bytes, UTF_8));
            JsonNode content = file.path("backup");
            if (!sha256(content).equals(file.path("sha256").asText())) {
                throw BackupException.damaged(folder, FILE + " does not match its hash");
            }
            if (content.path("format").asInt() != FORMAT) {
                throw BackupException.refused("the backup in " + folder + " was made by a later version of Twinbook");
            }
            return Json.MAPPER.treeToValue(content, Manifest.class);
        } catch (JsonProcessingException e) {
            throw BackupException.damaged(folder, FILE + " cannot be read as a manifest");
        }
    }
}
