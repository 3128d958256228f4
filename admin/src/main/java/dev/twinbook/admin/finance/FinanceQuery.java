package dev.twinbook.admin.finance;

import static dev.twinbook.gateway.api.Parameters.checked;

import dev.twinbook.finance.report.AccountSelection;
import dev.twinbook.finance.report.Days;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.schemas.event.Origin;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The query parameters that the finance calls share. Each refuses a bad value with a 400. */
record FinanceQuery(Call call, LedgerAccess books, ZoneId usualZone) {

    Caller caller() {
        return callerOf(call, books.city());
    }

    /** A finance call makes its own commands, such as payouts and adjustments, so the scope covers all of them. */
    static Caller callerOf(Call call, String city) {
        Caller caller = call.identity().caller(city, Origin.Via.HTTP);
        return caller.finance() ? caller.asAdmin() : caller;
    }

    ZoneId zone() {
        return checked(() -> Days.zone(call.query("zone"), usualZone));
    }

    LocalDate day() {
        return checked(() -> Days.date("day", call.query("day")));
    }

    @Nullable
    YearMonth month() {
        String month = call.query("month");
        if (month == null) {
            return null;
        }
        if (call.query("day") != null || call.query("from") != null || call.query("to") != null) {
            throw new Problem(400, "month cannot be given with day, from or to");
        }
        return checked(() -> Days.month(month));
    }

    /** By {@code account}, {@code prefix} and {@code set}, within what the token may see. */
    AccountSelection selection() {
        String account = account();
        String prefix = Objects.requireNonNullElse(call.query("prefix"), "");
        String set = call.query("set");
        if (prefix.indexOf('\0') >= 0) {
            throw new Problem(400, "prefix must not hold NUL");
        }
        if (set != null && !books.sets().has(set)) {
            throw new Problem(400, "set names an unknown Set");
        }
        if (account != null && (!account.startsWith(prefix) || (set != null && !Names.isIn(account, set)))) {
            throw new Problem(400, "account lies outside the given prefix or set");
        }
        String excluded = call.query("exclude_prefix");
        if (excluded != null && (excluded.isEmpty() || excluded.indexOf('\0') >= 0)) {
            throw new Problem(400, "exclude_prefix must not be empty or hold NUL");
        }
        return new AccountSelection(account, call.identity().prefixes(), prefix, set, excluded);
    }

    Days days() {
        YearMonth month = month();
        if (month != null) {
            return Days.of(month, zone());
        }
        return checked(() -> Days.parse(call.query("day"), call.query("from"), call.query("to"), zone()));
    }

    @Nullable
    String account() {
        String given = call.query("account");
        return given == null ? null : account(given);
    }

    /** A parameter whose values are joined by commas. */
    List<String> list(String name) {
        String given = call.query(name);
        return given == null ? List.of() : List.of(given.split(",", -1));
    }

    List<String> accounts(List<String> given) {
        return given.stream().map(this::account).toList();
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
