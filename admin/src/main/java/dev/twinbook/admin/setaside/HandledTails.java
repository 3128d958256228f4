package dev.twinbook.admin.setaside;

import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.replication.failover.SetAside;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Which set-aside events an operator has dealt with. They stay stored, so only this ends the warning about them. */
public record HandledTails(ControlView view, ControlWriter control) {
    /** What one city has set aside of one Set. */
    public record Status(String set, String city, long events, boolean handled) {}

    /** @param byCity as {@link dev.twinbook.replication.cities.Cities#setAside} gives it */
    public List<Status> statuses(Map<String, List<SetAside.Count>> byCity) {
        return byCity.entrySet().stream()
                .flatMap(city -> city.getValue().stream()
                        .map(count -> new Status(
                                count.set(), city.getKey(), count.events(), isHandled(city.getKey(), count))))
                .toList();
    }

    /** A later loss changes the count, so its events are open again. */
    private boolean isHandled(String city, SetAside.Count count) {
        return view.get(key(city, count), SetAside.Count.class).equals(Optional.of(count));
    }

    void add(Caller caller, Map<String, SetAside.Count> byCity) {
        byCity.forEach((city, count) ->
                control.update(caller, key(city, count), SetAside.Count.class, old -> Optional.of(count)));
    }

    private static String key(String city, SetAside.Count count) {
        return "set-aside." + count.set() + "@" + city;
    }
}
