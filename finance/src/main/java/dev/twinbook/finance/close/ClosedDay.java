package dev.twinbook.finance.close;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.projections.cut.Cut;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;

/**
 * The record of a closed day, in the control Set.
 *
 * @param by the name of the token that closed it
 * @param start where the day begins in each Set's log
 * @param cut where it ends
 * @param totals the trial balance's, for each currency
 * @param settlement the settlement report's totals, for each currency
 * @param breaks the first of the open breaks
 */
public record ClosedDay(
        LocalDate day,
        ZoneId zone,
        Instant closedAt,
        String by,
        List<Cut.End> start,
        List<Cut.End> cut,
        JsonNode totals,
        JsonNode settlement,
        long openBreaks,
        JsonNode breaks) {}
