package dev.twinbook.replication.relay;

import io.debezium.connector.base.ChangeEventQueue;
import io.debezium.connector.postgresql.PostgresConnector;
import io.debezium.connector.postgresql.PostgresConnectorTask;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.connect.source.SourceRecord;

/**
 * Debezium's PostgreSQL connector, polled only when it has something. Its own poll spins through the last millisecond
 * of each interval, which at a short interval is a tenth of a core, and holds records back until the interval ends.
 */
public final class QuietConnector extends PostgresConnector {
    @Override
    public Class<Task> taskClass() {
        return Task.class;
    }

    /** Needs {@code max.batch.size=1}, with which a poll that finds a record returns at once. */
    public static final class Task extends PostgresConnectorTask {
        private static final Duration NAP = Duration.ofMillis(5);

        /** Only a poll reports a failure, so one is made after this many naps whatever the queue holds. */
        private static final int MAX_NAPS = 200;

        private static final int MAX_RECORDS = 2_000;

        @Override
        public List<SourceRecord> doPoll() throws InterruptedException {
            ChangeEventQueue<?> queue = queue();
            for (int naps = 0; naps < MAX_NAPS && waiting(queue) == 0; naps++) {
                Thread.sleep(NAP.toMillis());
            }
            // Only those that wait now are taken, so the queue's limit in bytes holds for them too.
            int count = Math.min(MAX_RECORDS, Math.max(1, waiting(queue)));
            List<SourceRecord> records = new ArrayList<>(count);
            for (int i = 0; i < count; i++) {
                records.addAll(super.doPoll());
            }
            return records;
        }

        private static int waiting(ChangeEventQueue<?> queue) {
            return queue.totalCapacity() - queue.remainingCapacity();
        }

        private ChangeEventQueue<?> queue() {
            try {
                Field field = PostgresConnectorTask.class.getDeclaredField("queue");
                field.setAccessible(true);
                return (ChangeEventQueue<?>) field.get(this);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("this version of Debezium keeps its queue elsewhere", e);
            }
        }
    }
}
