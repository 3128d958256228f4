package dev.twinbook.app.client;

import dev.twinbook.audit.backup.LogSource;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.json.Json;
import java.util.function.Consumer;

/** A city's logs, through one node's admin port. */
public final class NodeLogs implements LogSource {
    private final AdminPort node;
    private final ProgressLines progress;

    public NodeLogs(AdminPort node, ProgressLines progress) {
        this.node = node;
        this.progress = progress;
    }

    @Override
    public Snapshot snapshot(Progress unused) {
        return Json.MAPPER.convertValue(node.run("backup/snapshot", progress, line -> {}), Snapshot.class);
    }

    @Override
    public boolean holds(String set, Position position) {
        return node.run("backup/holds" + query(set, position), progress, line -> {})
                .asBoolean();
    }

    @Override
    public void read(String set, Position after, long untilSeq, Consumer<Batch> batches) {
        node.run(
                "backup/batches" + query(set, after).with("until", untilSeq),
                progress,
                line -> batches.accept(Json.MAPPER.convertValue(line.path("batch"), Batch.class)));
    }

    private static QueryString query(String set, Position position) {
        return new QueryString()
                .with("set", set)
                .with("seq", position.seq())
                .with("hash", position.hash().hex());
    }
}
