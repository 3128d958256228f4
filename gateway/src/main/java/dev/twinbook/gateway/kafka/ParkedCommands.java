package dev.twinbook.gateway.kafka;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The commands from one partition that are parked on one Set's retry topic. It is stored as the metadata of that
 * partition's offset, so the two move together, and pass together to whichever node gets the partition next.
 *
 * @param topicId tells the retry topic from a later one of the same name
 * @param key of its records, which sets them apart from those of other partitions, and of parking that was never committed
 * @param origin where its first command stands on the commands topic
 * @param next the first offset on the retry topic that may be unanswered
 * @param end the offset after its last record
 */
record ParkedCommands(String set, String topicId, String key, long origin, long next, long end) {
    ParkedCommands from(long offset) {
        return new ParkedCommands(set, topicId, key, origin, offset, end);
    }

    ParkedCommands until(long offset) {
        return new ParkedCommands(set, topicId, key, origin, next, offset);
    }

    static String write(Stream<ParkedCommands> backlogs) {
        return backlogs.map(one -> String.join(
                        ",",
                        one.set,
                        one.topicId,
                        one.key,
                        Long.toString(one.origin),
                        Long.toString(one.next),
                        Long.toString(one.end)))
                .collect(Collectors.joining(" "));
    }

    /** Metadata that another tool wrote, as when offsets are reset, holds none. */
    static List<ParkedCommands> read(String metadata) {
        return Stream.of(metadata.split(" "))
                .filter(text -> text.matches("([^,]+,){3}\\d+,\\d+,\\d+"))
                .map(text -> text.split(","))
                .map(parts -> new ParkedCommands(
                        parts[0],
                        parts[1],
                        parts[2],
                        Long.parseLong(parts[3]),
                        Long.parseLong(parts[4]),
                        Long.parseLong(parts[5])))
                .toList();
    }
}
