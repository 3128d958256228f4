package dev.twinbook.gateway.api;

import dev.twinbook.ledger.rules.Notice;
import dev.twinbook.saga.notify.Message;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A notification as the API shows it. */
public record NotificationView(
        String id,
        String type,
        @Nullable String order,
        Instant time,
        long seq,
        Notice.Stage state,
        long tries,
        @Nullable String result,
        @Nullable Instant nextTry) {
    public static NotificationView of(Notice notice) {
        Notice.Progress progress = notice.progress();
        return new NotificationView(
                Message.id(notice),
                Message.of(notice).type(),
                notice.order() == null ? null : notice.order().order(),
                notice.time(),
                notice.seq(),
                progress.stage(),
                progress.tries(),
                progress.result(),
                progress.nextTry());
    }
}
