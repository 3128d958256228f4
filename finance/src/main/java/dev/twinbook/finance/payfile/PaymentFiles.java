package dev.twinbook.finance.payfile;

import static java.util.Objects.requireNonNull;

import dev.twinbook.finance.settlement.SettlementLock;
import dev.twinbook.ledger.control.Pause;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.FiledPayouts;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a channel's payment files. A file is recorded as begun, each Set's writer puts its payouts in it, and only then
 * is it recorded as made. A writer moves a payout only out of an abandoned file, and a file is never both abandoned and
 * made, so each payout is in one made file whatever dies when.
 */
public final class PaymentFiles {
    private static final int MAX_PAYOUTS = 100_000;
    private static final Duration CHECKED_AFTER_LOSS = Duration.ofDays(30);

    /** @param unreachable the Sets that did not answer, whose payouts are left out */
    public record Backlog(List<Step> payouts, List<String> unreachable) {}

    /** @param file null if no payout waited */
    public record Made(@Nullable PaymentFile file, int stillWaiting, List<String> unreachable) {}

    private final FileRecords records;
    private final FileSets sets;
    private final Map<String, Debtor> debtors;
    private final ZoneId zone;
    private final InstantSource clock;

    /** @param debtors by channel */
    public PaymentFiles(
            FileRecords records, FileSets sets, Map<String, Debtor> debtors, ZoneId zone, InstantSource clock) {
        this.records = records;
        this.sets = sets;
        this.debtors = debtors;
        this.zone = zone;
        this.clock = clock;
    }

    /** The files that were made, oldest first. */
    public List<PaymentFile> list(String channel) {
        debtor(channel);
        return records.all(channel).stream()
                .filter(file -> file.content() != null)
                .toList();
    }

    /** What the next file would hold, oldest first. */
    public Backlog waiting(String channel) {
        List<PaymentFile> made = list(channel);
        Set<String> ids = made.stream().map(PaymentFile::id).collect(Collectors.toSet());
        return backlog(channel, made, file -> !ids.contains(file));
    }

    /** @param unmade whether the payouts in the file of that id wait for another */
    private Backlog backlog(String channel, List<PaymentFile> files, Predicate<String> unmade) {
        List<Step> payouts = new ArrayList<>();
        List<String> unreachable = new ArrayList<>();
        for (String set : sets.names().get()) {
            try {
                sets.unpaid(set, channel).stream()
                        .filter(step -> step.details().file() == null
                                || unmade.test(step.details().file()))
                        .forEach(payouts::add);
            } catch (UnavailableException e) {
                unreachable.add(set);
            }
        }
        payouts.sort(Comparator.comparing((Step step) -> step.opening().time())
                .thenComparing(step -> step.opening().seq()));
        if (!payouts.isEmpty()) {
            Set<String> filed = filedBeforeALoss(files, payouts.get(0).opening().time());
            payouts.removeIf(step -> filed.contains(step.id()));
        }
        return new Backlog(payouts, unreachable);
    }

    /** A Set may have lost that a payout is in a file which the control Set still has. */
    private Set<String> filedBeforeALoss(List<PaymentFile> files, Instant oldestPayout) {
        Map<String, Long> now = sets.generations();
        // A payout that was lost and resubmitted is younger than its file.
        Instant since = oldestPayout.minus(CHECKED_AFTER_LOSS);
        return files.stream()
                .filter(file -> file.createdAt().isAfter(since)
                        && !now.entrySet().containsAll(file.generations().entrySet()))
                .flatMap(file -> Stream.ofNullable(file.content()))
                .flatMap(content -> records.members(content).stream())
                .map(PaymentFile.Member::step)
                .collect(Collectors.toSet());
    }

    /** Puts the waiting payouts in a new file. {@link #content} gives its bytes. */
    public Made make(Caller caller, String channel, Progress progress) {
        Debtor debtor = debtor(channel);
        try (SettlementLock turn = new SettlementLock(records.control(), caller, clock, progress)) {
            Map<String, Long> generations = requireConfirmed(channel);
            List<PaymentFile> files = abandonUnfinished(caller, channel);
            Set<String> abandoned = files.stream()
                    .filter(file -> file.stage() == PaymentFile.Stage.ABANDONED)
                    .map(PaymentFile::id)
                    .collect(Collectors.toSet());
            Backlog backlog = backlog(channel, files, abandoned::contains);
            List<Step> chosen = backlog.payouts().stream().limit(MAX_PAYOUTS).toList();
            int left = backlog.payouts().size() - chosen.size();
            PaymentFile file = PaymentFile.begin(channel, clock.instant(), caller, generations);
            if (chosen.isEmpty() || !records.advance(caller, null, file)) {
                return new Made(null, backlog.payouts().size(), backlog.unreachable());
            }
            List<Step> filed = new ArrayList<>();
            chosen.stream()
                    .collect(Collectors.groupingBy(
                            step -> Names.setOf(step.account()), TreeMap::new, Collectors.toList()))
                    .forEach((set, payouts) -> {
                        progress.at("putting payouts in the file", filed.size(), chosen.size());
                        turn.keep();
                        filed.addAll(put(caller, file, set, payouts));
                        sets.awaitDurable(set, progress);
                    });
            progress.at("storing the file", 0, 0);
            return new Made(filed.isEmpty() ? null : finish(caller, file, debtor, filed), left, backlog.unreachable());
        }
    }

    /** @return the files as they then are */
    private List<PaymentFile> abandonUnfinished(Caller caller, String channel) {
        for (PaymentFile file : records.all(channel)) {
            if (file.stage() == PaymentFile.Stage.BEGUN) {
                records.advance(caller, PaymentFile.Stage.BEGUN, file.at(PaymentFile.Stage.ABANDONED, null));
            }
        }
        return records.all(channel);
    }

    /** @return the payouts that the Set has in the file. A refusal cannot tell: the repeat of a command whose reply was lost is refused too */
    private List<Step> put(Caller caller, PaymentFile file, String set, List<Step> payouts) {
        List<Reply> replies = sets.batches()
                .sendAll(
                        caller,
                        payouts.stream()
                                .map(step -> new FiledPayouts.FilePayout(
                                                step.id(),
                                                file.id(),
                                                step.details().file())
                                        .command(set))
                                .toList());
        if (replies.stream()
                .anyMatch(reply -> reply.seq() != null
                        && !Objects.equals(
                                reply.generation(), file.generations().get(set)))) {
            throw lostEvents(file.channel(), set);
        }
        if (replies.stream().allMatch(reply -> reply.status() == Status.ACCEPTED)) {
            return payouts;
        }
        Set<String> inFile = sets.unpaid(set, file.channel()).stream()
                .filter(step -> file.id().equals(step.details().file()))
                .map(Step::id)
                .collect(Collectors.toSet());
        return payouts.stream().filter(step -> inFile.contains(step.id())).toList();
    }

    private PaymentFile finish(Caller caller, PaymentFile file, Debtor debtor, List<Step> payouts) {
        List<PaymentFile.Member> members = payouts.stream()
                .map(step -> new PaymentFile.Member(step.id(), Names.setOf(step.account()), step.amount()))
                .toList();
        PaymentFile made = file.at(
                PaymentFile.Stage.MADE, records.store(caller, Pain001.write(file, zone, debtor, payouts), members));
        if (!requireConfirmed(file.channel())
                        .entrySet()
                        .containsAll(file.generations().entrySet())
                || !records.advance(caller, PaymentFile.Stage.BEGUN, made)) {
            throw new UnavailableException(
                    "another run has taken over these payouts; it is safe to run this one again");
        }
        return made;
    }

    /** A made file's XML, compressed by gzip. It is the same every time. */
    public byte[] content(String channel, String id, Progress progress) {
        PaymentFile file = made(channel, id);
        sets.awaitDurable(Names.CONTROL_SET, progress);
        requireConfirmed(channel);
        return records.load(requireNonNull(file.content()).xml());
    }

    /** Notes that a client has stored the file, so that later runs no longer point it out. */
    public void noteWritten(Caller caller, String channel, String id) {
        PaymentFile file = made(channel, id);
        records.advance(caller, PaymentFile.Stage.MADE, file.at(PaymentFile.Stage.WRITTEN, file.content()));
    }

    /** An operator's word that none of the waiting payouts is at the bank. */
    public void confirm(Caller caller, String channel) {
        Map<String, Long> generations = sets.generations();
        Backlog backlog = waiting(channel);
        if (!backlog.unreachable().isEmpty()) {
            throw new UnavailableException(
                    "the waiting payouts of these Sets cannot be read: " + backlog.unreachable());
        }
        // The control Set may have lost a file that a payout still names. A file that it knows stays as it is.
        backlog.payouts().stream()
                .flatMap(step -> Stream.ofNullable(step.details().file()))
                .distinct()
                .forEach(id -> records.advance(caller, null, PaymentFile.lost(id, channel, clock.instant(), caller)));
        records.confirm(caller, channel, generations);
    }

    private PaymentFile made(String channel, String id) {
        return list(channel).stream()
                .filter(file -> file.id().equalsIgnoreCase(id))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "the channel " + channel + " has no file " + id + "; --list shows its files"));
    }

    /** A Set's generation grows whenever a restore or an accepted loss may have taken events from it. */
    private Map<String, Long> requireConfirmed(String channel) {
        records.view().refresh();
        Map<String, Long> generations = sets.generations();
        Map<String, Long> confirmed = records.confirmed(channel);
        generations.forEach((set, generation) -> {
            if (generation > confirmed.getOrDefault(set, 1L)) {
                throw lostEvents(channel, set);
            }
        });
        if (Pause.in(records.view()).paused()) {
            throw new IllegalArgumentException("payment files are paused since the restore; run 'twinbook resume'");
        }
        return generations;
    }

    private static IllegalArgumentException lostEvents(String channel, String set) {
        return new IllegalArgumentException(
                "the Set %s was restored or has lost events, so a waiting payout may be in a file that the bank has already. Compare 'twinbook payment-file %s --dry-run' with the bank's records, then run it with --confirm"
                        .formatted(set, channel));
    }

    private Debtor debtor(String channel) {
        Debtor debtor = debtors.get(channel);
        if (debtor == null) {
            throw new IllegalArgumentException("no channel " + channel + " is configured to pay by file");
        }
        return debtor;
    }
}
