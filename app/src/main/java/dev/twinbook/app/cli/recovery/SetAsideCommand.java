package dev.twinbook.app.cli.recovery;

import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.control.Units;
import dev.twinbook.replication.election.Placement;
import dev.twinbook.replication.failover.LostCommands;
import dev.twinbook.replication.failover.SetAside;
import dev.twinbook.replication.failover.TailSurvey;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.event.Event;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "set-aside",
        description = "List the events that an accepted loss took out of a Set's log, or send their commands again.",
        footer = {"  twinbook set-aside --set shanghai", "  twinbook set-aside --set shanghai --resubmit"})
final class SetAsideCommand extends Subcommand {
    @Option(names = "--set", required = true, paramLabel = "SET", description = "The Set.")
    private String set = "";

    @Option(names = "--commands", description = "Print their commands as JSON Lines, to edit and then submit.")
    private boolean commands;

    @Option(
            names = "--resubmit",
            description = "Submit their commands under the same ids, restore their steps, and print the replies.")
    private boolean resubmit;

    @Mixin
    private final Target target = new Target();

    @Option(names = "--json", description = "List as JSON Lines, in minor units; the last line has the totals.")
    private boolean json;

    /** By city, why it could not be read. */
    private final Map<String, String> unread = new LinkedHashMap<>();

    @Override
    public Integer call() {
        if (commands && resubmit) {
            throw Failure.usage("give only one of --commands and --resubmit");
        }
        Deployment deployment = target.deployment();
        long rejected = 0;
        try (AllCities cities = new AllCities(deployment)) {
            ControlView control = cities.control();
            SetDirectory sets = new SetDirectory(control);
            Currencies currencies = new Currencies(
                    Units.in(control).orElseGet(deployment::units).scales());
            SetSpec spec = AllCities.find(sets, set);
            LostCommands lost = new LostCommands(sets, currencies);
            Consumer<Consumer<List<Event>>> tail = consumer -> read(cities, spec, consumer);
            if (commands) {
                tail.accept(events -> out().print(lost.lines(events)));
            } else if (resubmit) {
                TailSurvey survey = new TailSurvey();
                tail.accept(events -> events.forEach(survey::add));
                Resubmission resubmission = new Resubmission(target.api(), lost, survey, out());
                tail.accept(resubmission::send);
                rejected = resubmission.rejected();
            } else {
                TailListing listing = new TailListing(out(), json, currencies, lost);
                tail.accept(events -> events.forEach(listing::add));
                listing.finish();
            }
        }
        if (!unread.isEmpty()) {
            throw Failure.unreachable(
                    "this leaves out what is set aside in " + String.join("; and in ", unread.values()));
        }
        if (rejected > 0) {
            throw Failure.found(rejected + " commands were rejected this time");
        }
        return 0;
    }

    /** A city that only copies the Set has nothing that its writer did not have. */
    private void read(AllCities cities, SetSpec spec, Consumer<List<Event>> consumer) {
        cities.databases.forEach((city, database) -> {
            if (Placement.isMember(spec, city) && !unread.containsKey(city)) {
                try {
                    new SetAside(database).forEachBatch(set, consumer);
                } catch (UnavailableException e) {
                    unread.put(city, city + ", which does not answer: " + e.getMessage());
                }
            }
        });
    }
}
