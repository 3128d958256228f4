package dev.twinbook.finance.payfile;

import dev.twinbook.finance.reconcile.source.StatementPayouts;
import dev.twinbook.ledger.command.Sepa;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.FiledPayouts;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.schemas.event.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Completes and returns one channel's payouts. A line must have a payout's id, or a file's id and sum. */
public record FiledPayoutBooker(String channel, FileRecords records, FileSets sets) implements StatementPayouts {
    private static final Pattern FILE_ID = Pattern.compile(PaymentFile.ID, Pattern.CASE_INSENSITIVE);

    @Override
    public List<Found> book(Caller caller, Request request) {
        records.view().refresh();
        List<Line> lines = request.lines();
        Map<String, Step> steps = read(lines.stream()
                .flatMap(line -> line.ids().stream())
                .filter(id -> !FILE_ID.matcher(id).matches())
                .map(id -> id.toLowerCase(Locale.ROOT))
                .distinct()
                .toList());
        List<List<Step>> named =
                lines.stream().map(line -> namedBy(line, steps)).toList();
        Set<String> comingBack = new HashSet<>();
        IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).amount() > 0)
                .forEach(i -> named.get(i).forEach(step -> comingBack.add(step.id())));

        List<Command> debits = new ArrayList<>();
        List<Command> credits = new ArrayList<>();
        List<Found> found = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            List<NamedPayout> payouts = new ArrayList<>();
            long fee = named.get(i).size() == 1 ? named.get(i).get(0).amount() - Math.abs(line.amount()) : 0;
            for (Step step : named.get(i)) {
                boolean failed = step.outcome() == Step.Outcome.FAILED;
                boolean unbooked = line.amount() > 0 ? !failed : step.state() == Step.State.OPEN;
                if (line.amount() > 0 && !failed) {
                    // What comes back had been paid, although the statement with its debit may come later.
                    credits.addAll(List.of(command(step, false, 0, line), command(step, true, fee, line)));
                } else if (line.amount() < 0 && !(failed && comingBack.contains(step.id()))) {
                    debits.add(command(step, false, 0, line));
                }
                payouts.add(new NamedPayout(step.id(), step.amount() - fee, unbooked));
            }
            found.add(new Found(payouts));
        }
        if (!request.dryRun()) {
            Stream.concat(debits.stream(), credits.stream())
                    .collect(Collectors.groupingBy(Command::set))
                    .values()
                    .forEach(commands -> sets.batches().sendAll(caller, commands));
        }
        return found;
    }

    private static Command command(Step step, boolean returned, long fee, Line line) {
        return new FiledPayouts.OnStatement(step.id(), returned, fee, line.date()).command(Names.setOf(step.account()));
    }

    private List<Step> namedBy(Line line, Map<String, Step> steps) {
        if (!line.currency().equals(Sepa.CURRENCY)) {
            return List.of();
        }
        for (String id : line.ids()) {
            Step step = steps.get(id.toLowerCase(Locale.ROOT));
            if (step != null && (step.amount() == Math.abs(line.amount()) || isReturnLessCharge(line, step))) {
                return List.of(step);
            }
        }
        // A line that names a payout is about that one alone, whatever its amount.
        if (line.ids().stream().anyMatch(id -> steps.containsKey(id.toLowerCase(Locale.ROOT)))) {
            return List.of();
        }
        return line.ids().stream()
                .flatMap(id -> records.find(channel, id.toUpperCase(Locale.ROOT)).map(PaymentFile::content).stream())
                .filter(content -> content.sum() == Math.abs(line.amount()))
                .findFirst()
                .map(content -> List.copyOf(read(records.members(content).stream()
                                .map(PaymentFile.Member::step)
                                .toList())
                        .values()))
                .orElse(List.of());
    }

    /** A smaller credit may as well be a refund of the bank's own charge for the payout, so a person must judge it. */
    private static boolean isReturnLessCharge(Line line, Step payout) {
        return line.amount() < payout.amount() && line.amount() > payout.amount() / 2;
    }

    /** By id, those that are this channel's payouts. An id does not tell its Set. */
    private Map<String, Step> read(List<String> ids) {
        Map<String, Step> steps = new TreeMap<>();
        for (StateTable<Step> table : List.of(StateTable.STEPS, StateTable.PAST_STEPS)) {
            for (String set : sets.names().get()) {
                steps.putAll(sets.batches()
                        .readAll(
                                set,
                                table,
                                ids.stream()
                                        .filter(id -> !steps.containsKey(id))
                                        .toList()));
            }
        }
        steps.values()
                .removeIf(
                        step -> !step.peer().equals(channel) || !step.details().byFile());
        return steps;
    }
}
