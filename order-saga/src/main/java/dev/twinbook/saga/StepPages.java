package dev.twinbook.saga;

import dev.twinbook.ledger.rules.StepPage;
import dev.twinbook.ledger.writer.SetWriter;
import dev.twinbook.schemas.event.Step;
import java.util.function.Consumer;

/** Reads the steps in a writer's state a page at a time, and starts again after the last page. */
final class StepPages {
    private final SetWriter writer;
    private volatile String after = "";
    private volatile boolean reading;

    StepPages(SetWriter writer) {
        this.writer = writer;
    }

    boolean isReading() {
        return reading;
    }

    /**
     * Asks for the next page, unless one is on its way. The steps are handed over on the writer's thread, so that none
     * overtakes a later event about it.
     */
    void read(Consumer<Step> each, Runnable afterLastPage, Runnable afterPage) {
        if (reading) {
            return;
        }
        reading = true;
        writer.query(state -> {
                    StepPage page = StepPage.after(state, after);
                    page.steps().forEach(each);
                    after = page.next();
                    if (after.isEmpty()) {
                        afterLastPage.run();
                    }
                    return page;
                })
                .whenComplete((page, failure) -> {
                    reading = false;
                    if (failure == null) {
                        afterPage.run();
                    }
                });
    }
}
