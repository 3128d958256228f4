package dev.twinbook.app.client;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ProgressLinesTest {
    @Test
    void theTimeLeftIsShownOnlyWhereItIsKnown() {
        assertThat(ProgressLines.describe("copying a", 2_500, 10_000, 1_000))
                .isEqualTo("copying a: 2,500 of 10,000, about 8 s left");
        assertThat(ProgressLines.describe("copying a", 0, 10_000, 0)).isEqualTo("copying a: 0 of 10,000");
        assertThat(ProgressLines.describe("scanning", 2_500, 0, 1_000)).isEqualTo("scanning: 2,500 so far");
    }
}
