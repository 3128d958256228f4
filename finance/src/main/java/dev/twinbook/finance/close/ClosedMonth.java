package dev.twinbook.finance.close;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.projections.cut.Cut;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The record of a closed month, in the control Set. Its figures go by effective date.
 *
 * @param month such as {@code 2026-12}
 * @param by the name of the token that closed it
 * @param cut where the last event that counts in the month lies in each Set's log
 * @param totals the trial balance's, for each currency
 * @param settlement the settlement report's totals, for each currency
 * @param chart the chart of accounts at the close; null if there was none
 */
public record ClosedMonth(
        String month,
        ZoneId zone,
        Instant closedAt,
        String by,
        List<Cut.End> cut,
        JsonNode totals,
        JsonNode settlement,
        @Nullable JsonNode chart) {}
