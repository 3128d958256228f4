package dev.twinbook.schemas.avro;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.junit.jupiter.api.Test;

/** {@code src/test/released} keeps each release's schemas. They are never edited. */
class ReleasedSchemasTest {
    private static final List<Schema> CURRENT = List.of(Schemas.COMMAND, Schemas.REPLY, Schemas.EVENT);

    @Test
    void currentAndReleasedSchemasReadEachOthersData() throws IOException {
        List<Path> releases;
        try (Stream<Path> folders = Files.list(Path.of("src/test/released"))) {
            releases = folders.toList();
        }
        assertThat(releases).isNotEmpty();
        for (Path release : releases) {
            for (Schema current : CURRENT) {
                Schema released = new Schema.Parser()
                        .parse(release.resolve(current.getName() + ".avsc").toFile());
                assertThat(conflicts(current, released))
                        .as("reading %s", release)
                        .isEmpty();
                assertThat(conflicts(released, current))
                        .as("being read by %s", release)
                        .isEmpty();
            }
        }
    }

    @Test
    void aChangedTypeIsAConflict() {
        Schema changed = new Schema.Parser()
                .parse(Schemas.EVENT.toString().replace("\"amount\",\"type\":\"long\"", "\"amount\",\"type\":\"int\""));
        assertThat(conflicts(changed, Schemas.EVENT)).isNotEmpty();
    }

    @Test
    void everyFieldIsDocumented() {
        CURRENT.forEach(ReleasedSchemasTest::assertDocumented);
    }

    private static void assertDocumented(Schema record) {
        for (Schema.Field field : record.getFields()) {
            assertThat(field.doc()).as("%s.%s", record.getName(), field.name()).isNotBlank();
            Schema part = Schemas.partOf(record, field.name());
            if (part.getType() == Schema.Type.RECORD && !part.equals(record)) {
                assertDocumented(part);
            }
        }
    }

    private static List<SchemaCompatibility.Incompatibility> conflicts(Schema reader, Schema writer) {
        return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
                .getResult()
                .getIncompatibilities();
    }
}
