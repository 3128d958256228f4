package dev.twinbook.saga;

import dev.twinbook.ledger.rules.Steps;
import dev.twinbook.ledger.writer.SetWriter;
import dev.twinbook.schemas.event.Step;
import java.util.List;
import java.util.function.Consumer;

/** Goes round the steps in a writer's state, in pages so small that payments do not notice. */
final class StepPages {
    private static final int PAGE = 1_000;

    private final SetWriter writer;
    private volatile String after = "";
    private volatile boolean reading;

    StepPages(SetWriter writer) {
        this.writer = writer;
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
                    List<Step> page = Steps.page(state, after, PAGE);
                    page.forEach(each);
                    after = page.size() < PAGE ? "" : page.get(PAGE - 1).id();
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
