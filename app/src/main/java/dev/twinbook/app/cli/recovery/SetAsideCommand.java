package dev.twinbook.app.cli.recovery;

import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.Units;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.replication.failover.LostCommands;
import dev.twinbook.replication.failover.SetAside;
import dev.twinbook.replication.failover.SetAsideTail;
import dev.twinbook.schemas.json.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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

    @Option(names = "--handled", description = "End the warning about them, after you have dealt with them by hand.")
    private boolean handled;

    @Mixin
    private final Target target = new Target();

    @Option(names = "--json", description = "List as JSON Lines, in minor units; the last line has the totals.")
    private boolean json;

    @Override
    public Integer call() {
        if (Stream.of(commands, resubmit, handled).filter(given -> given).count() > 1) {
            throw Failure.usage("give only one of --commands, --resubmit and --handled");
        }
        Deployment deployment = target.deployment();
        long rejected = 0;
        List<String> unread;
        try (AllCities cities = new AllCities(deployment)) {
            ControlView control = cities.control();
            SetDirectory sets = new SetDirectory(control);
            Currencies currencies = new Currencies(
                    Units.in(control).orElseGet(deployment::units).scales());
            SetAsideTail tail = new SetAsideTail(AllCities.find(sets, set), cities.databases);
            LostCommands lost = new LostCommands(sets, currencies);
            if (commands) {
                tail.forEachBatch(events -> out().print(lost.lines(events)));
            } else if (resubmit) {
                rejected = resubmit(tail, lost);
            } else if (handled) {
                long events = SetAside.Count.total(tail.counts().values());
                markHandled(events);
                out().println(json ? Json.write(Map.of("events", events)) : events + " events are marked as handled.");
            } else {
                TailListing listing = new TailListing(out(), json, currencies, lost);
                tail.forEachBatch(events -> events.forEach(listing::add));
                listing.finish();
            }
            unread = tail.unread();
        }
        if (!unread.isEmpty()) {
            throw Failure.unreachable("this leaves out what is set aside in " + String.join("; and in ", unread));
        }
        if (rejected > 0) {
            throw Failure.found(rejected + " commands were rejected this time");
        }
        return 0;
    }

    /** @return how many commands were rejected now, but not the first time */
    private long resubmit(SetAsideTail tail, LostCommands lost) {
        long events = SetAside.Count.total(tail.counts().values());
        Resubmission resubmission = new Resubmission(target.api(), lost, tail.survey(), out());
        tail.forEachBatch(resubmission::send);
        if (events > 0 && resubmission.rejected() == 0 && tail.unread().isEmpty() && !set.equals(Names.CONTROL_SET)) {
            try {
                markHandled(events);
            } catch (Failure e) {
                err().println("The status will go on warning of these events: " + e.getMessage());
            }
        }
        return resubmission.rejected();
    }

    private void markHandled(long events) {
        target.api()
                .postJson("/v1/sets/" + HttpCalls.segment(set) + "/set-aside/handled", Map.of("events", events))
                .orFail();
    }
}
