package dev.twinbook.gateway.api;

import dev.twinbook.ledger.rules.Notice;
import dev.twinbook.saga.notify.WebhookBody;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A notification as the API shows it. */
public record NotificationView(
        String id,
        String type,
        @Nullable String order,
        Instant time,
        long seq,
        Notice.DeliveryStage state,
        long tries,
        @Nullable String result,
        @Nullable Instant nextTry) {
    public static NotificationView of(Notice notice) {
        Notice.DeliveryProgress progress = notice.progress();
        return new NotificationView(
                WebhookBody.id(notice),
                WebhookBody.of(notice).type(),
                notice.order() == null ? null : notice.order().order(),
                notice.time(),
                notice.seq(),
                progress.stage(),
                progress.tries(),
                progress.result(),
                progress.nextTry());
    }
}
