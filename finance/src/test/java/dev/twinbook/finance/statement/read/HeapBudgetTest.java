package dev.twinbook.finance.statement.read;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.finance.table.DateAndTime;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class HeapBudgetTest {
    @Test
    void aGibibyteTakesAMillionEntriesWithLongReferencesAndRefusesFour() {
        EntryDraft draft = new EntryDraft(7, DateAndTime.of(LocalDate.EPOCH));
        draft.reference("r".repeat(100));
        StatementEntry entry = draft.build("", "USD");
        HeapBudget budget = new HeapBudget(1L << 30);
        Runnable million = () -> {
            for (int i = 0; i < 1_000_000; i++) {
                budget.addEntry(entry);
            }
        };

        million.run();

        assertThatThrownBy(() -> {
                    million.run();
                    million.run();
                    million.run();
                })
                .hasMessageContainingAll("line 7", "1024 MiB", "-Xmx4g");
    }
}
