package dev.twinbook.finance.close;

import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.report.sheet.DateBasis;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.projections.cut.Cut;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The days that are closed. Each fixes the cuts at its two ends, and with them its reports. */
public final class ClosedDays {
    private static final String KEY = "close/";

    private final ControlView view;

    public ClosedDays(ControlView view) {
        this.view = view;
    }

    static String key(LocalDate day, ZoneId zone) {
        return KEY + day + "/" + zone.normalized().getId();
    }

    /** By day. */
    public List<ClosedDay> all() {
        view.refresh();
        return view.list(KEY, ClosedDay.class);
    }

    Optional<ClosedDay> find(LocalDate day, ZoneId zone) {
        view.refresh();
        return view.get(key(day, zone), ClosedDay.class);
    }

    /** The reports of exactly one closed day are the recorded ones, by booking time. All others go by effective date. */
    public DateBasis defaultBasis(Days days) {
        LocalDate day = days.from();
        return day != null && day.equals(days.to()) && find(day, days.zone()).isPresent()
                ? DateBasis.BOOKED
                : DateBasis.EFFECTIVE;
    }

    /** By the moment at which a closed day begins or ends. Should two closes differ on one, the earlier stands. */
    public Map<Instant, Cut> cuts() {
        Map<Instant, Cut> cuts = new HashMap<>();
        all().stream().sorted(Comparator.comparing(ClosedDay::closedAt)).forEach(close -> {
            Days days = Days.of(close.day(), close.zone());
            cuts.putIfAbsent(days.start().orElseThrow(), cut(close.start()));
            cuts.putIfAbsent(days.end().orElseThrow(), cut(close.cut()));
        });
        return cuts;
    }

    private static Cut cut(List<Cut.End> ends) {
        SortedMap<String, Position> positions = new TreeMap<>();
        ends.forEach(end -> positions.put(end.set(), new Position(end.seq(), new Hash(end.hash()))));
        return new Cut(positions);
    }
}
