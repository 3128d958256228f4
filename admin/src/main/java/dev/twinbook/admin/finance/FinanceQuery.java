package dev.twinbook.admin.finance;

import static dev.twinbook.gateway.api.Parameters.checked;

import dev.twinbook.finance.report.Days;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.schemas.event.Origin;
import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The query parameters that the finance calls share. Each refuses a bad value with a 400. */
record FinanceQuery(Call call, LedgerAccess books, ZoneId usualZone) {

    Caller caller() {
        return call.identity().caller(books.city(), Origin.Via.HTTP);
    }

    ZoneId zone() {
        return checked(() -> Days.zone(call.query("zone"), usualZone));
    }

    LocalDate day() {
        return checked(() -> Days.date("day", call.query("day")));
    }

    Days days() {
        return checked(() -> Days.parse(call.query("day"), call.query("from"), call.query("to"), zone()));
    }

    @Nullable
    String account() {
        String given = call.query("account");
        return given == null ? null : account(given);
    }

    /** As {@code name@set}, if the token may see it. */
    String account(String given) {
        try {
            String name = TextChecks.name("account", given, books.sets());
            if (!caller().covers(name)) {
                throw new Problem(403, "this token may not act for " + name);
            }
            return name;
        } catch (InvalidException e) {
            throw new Problem(400, e.getMessage());
        }
    }
}
