package dev.twinbook.ledger.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.Commands;
import dev.twinbook.ledger.MemoryState;
import dev.twinbook.ledger.rules.DecisionContext;
import dev.twinbook.ledger.rules.Fold;
import dev.twinbook.ledger.rules.Rules;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code src/test/stored-logs} keeps small logs as they were once written. They are never edited, and must always replay. */
class StoredLogsTest {
    /** @param commands each id, with the words of the command that was sent under it */
    record StoredLog(String schema, Map<String, String> commands, Map<String, Long> balances, List<Batch> batches) {}

    static List<Path> logs() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/stored-logs"))) {
            return files.toList();
        }
    }

    @ParameterizedTest
    @MethodSource("logs")
    void itReplaysAndItsCommandsAreStillDuplicates(Path file) throws IOException {
        StoredLog stored = Json.read(Files.readString(file), StoredLog.class);
        Schema schema = new Schema.Parser().parse(stored.schema());
        BatchReader reader = new BatchReader(fingerprint ->
                Optional.of(schema).filter(it -> SchemaNormalization.parsingFingerprint64(it) == fingerprint));
        MemoryState state = new MemoryState();
        Position position = Position.START;
        for (Batch batch : stored.batches()) {
            batch.requireFollows(position);
            reader.events(batch).forEach(event -> Fold.apply(state, event));
            position = batch.end();
        }

        assertThat(state.all(StateTable.ACCOUNTS).stream()
                        .collect(Collectors.toMap(Account::account, Account::balance)))
                .isEqualTo(stored.balances());
        DecisionContext next = new DecisionContext("local", 1, position.seq() + 1, Instant.EPOCH, 0);
        assertThat(stored.commands())
                .isNotEmpty()
                .allSatisfy((id, words) -> assertThat(Rules.decide(state, Commands.ADMIN, Commands.of(id, words), next)
                                .reply()
                                .duplicate())
                        .isTrue());
    }
}
