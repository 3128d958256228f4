package dev.twinbook.ledger.writer;

import static dev.twinbook.ledger.Commands.transfer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.Commands;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class DryRunTest {
    /** Its first switch is the list of command types. */
    private static final Path COMMAND_TYPES = Path.of("src/main/java/dev/twinbook/ledger/command/CommandTypes.java");

    /** The id, the outcome and the command. STEP is the latest step. */
    private static final String COMMANDS = """
            o1 accepted open_account account=bank currency=USD allow_negative=true
            o2 accepted open_account account=a currency=USD
            o3 accepted open_account account=spare currency=USD
            u accepted update_account account=a metadata={'k':'v'}
            f1 accepted freeze_account account=spare
            f2 accepted unfreeze_account account=spare
            c accepted close_account account=spare
            l accepted set_limits account=a credit_limit=5
            t1 accepted transfer from=bank to=a amount=900 currency=USD
            t1 accepted transfer from=bank to=a amount=900 currency=USD
            t1 id_conflict transfer from=bank to=a amount=901 currency=USD
            t2 insufficient_funds transfer from=a to=bank amount=906 currency=USD
            t3 accepted transfer from=a to=bank up_to=999 currency=USD
            r accepted reverse transfer=t3
            i accepted import_transfer from=bank to=a amount=5 currency=USD effective_on=2026-01-31
            t4 pending transfer from=a to=b@far amount=1 currency=USD
            h1 accepted hold hold=h from=a to=bank amount=10 currency=USD
            h2 accepted update_hold hold=h amount=20
            h3 accepted capture_hold hold=h amount=5 final=false
            h4 accepted release_hold hold=h
            b1 accepted batch commands=[{'type':'put_document','document':'d','content':'x'},{'type':'transfer','from':'bank','to':'a','amount':3,'currency':'USD'},{'type':'set_limits','account':'a','credit_limit':0}]
            d accepted put_document document=d content=y if_version=1
            x1 accepted create_order order=x payee=a amount=9 currency=USD
            x2 accepted cancel_order order=x
            y1 accepted create_order order=y payee=a amount=500 currency=USD confirm_within=P1D
            y2 pending pay_order order=y channel=card
            s1 accepted settle_step step=STEP outcome=succeeded reason=seen
            s2 accepted resolve_step step=STEP reason=done
            y3 accepted confirm_order order=y
            y4 accepted chargeback_order order=y amount=10
            y5 accepted reverse_chargeback chargeback=y4
            y6 pending refund_order order=y amount=10
            y7 accepted settle_step step=STEP outcome=succeeded reason=seen
            y8 accepted return_refund refund=y6
            p pending payout account=a channel=card amount=7 currency=USD destination=d
            p2 accepted settle_step step=STEP outcome=succeeded reason=seen
            p3 accepted return_payout payout=p
            a1 illegal_transition approve command=p
            a2 unknown_approval decline command=nothing
            """;

    @Test
    void everyTypeGetsTheReplyThatItThenReallyGets(@TempDir Path folder) throws IOException {
        List<String[]> lines = COMMANDS.lines().map(line -> line.split(" ", 3)).toList();
        try (Rig rig = new Rig(folder)) {
            rig.accept("open_account account=first currency=USD");
            for (String[] line : lines) {
                List<Event> before = rig.events();
                String step = before.stream()
                        .flatMap(event -> event.steps().stream())
                        .reduce((older, newer) -> newer)
                        .map(latest -> latest.id())
                        .orElse("");
                List<Command> command = List.of(Commands.of(line[0], line[2].replace("STEP", step)));

                Reply foretold = dryRun(rig, command).join().get(0);

                assertThat(rig.events()).isEqualTo(before);
                assertThat(Commands.outcome(foretold)).as(line[2]).isEqualTo(line[1]);
                assertThat(rig.send(command)).as(line[2]).containsExactly(foretold.withEffects(null));
                assertThat(foretold.effects())
                        .as(line[2])
                        .isEqualTo(rig.events().stream()
                                .skip(before.size())
                                .map(Event::effect)
                                .toList());
            }
        }
        String source = Files.readString(COMMAND_TYPES);
        assertThat(lines.stream().map(line -> line[2].split(" ", 2)[0]))
                .containsAll(Pattern.compile("case \"(\\w+)\"")
                        .matcher(source.substring(0, source.indexOf("default ->")))
                        .results()
                        .map(found -> found.group(1))
                        .toList());
    }

    @Test
    void aDryRunShowsNothingOfACommitThatFails(@TempDir Path folder) {
        try (Rig rig = new Rig(folder)) {
            rig.accept(
                    "open_account account=bank currency=USD allow_negative=true",
                    "open_account account=a currency=USD");
            CompletableFuture<CompletableFuture<List<Reply>>> asked = new CompletableFuture<>();
            // Both are queued while the writer commits, so they share its next commit.
            rig.commits = append -> {
                append.run();
                rig.commits = lost -> {
                    throw new UnavailableException("the connection broke");
                };
                CompletableFuture<?> unused =
                        rig.writer.send(Commands.ADMIN, List.of(Commands.of("lost", transfer("bank", "a", 5))));
                asked.complete(dryRun(rig, List.of(Commands.of("dry", transfer("a", "bank", 5)))));
            };
            rig.accept("open_account account=b currency=USD");

            assertThat(asked.join().join().get(0).status()).isEqualTo(Status.RETRY);
        }
    }

    @Test
    void aDryRunStopsOnceItsEventsPassALimit(@TempDir Path folder) {
        try (Rig rig = new Rig(folder)) {
            rig.accept(
                    "open_account account=bank currency=USD allow_negative=true",
                    "open_account account=b currency=USD");
            String wide = Commands.legs(Collections.nCopies(1_000, "bank>b:1").toArray(String[]::new));
            List<Command> commands = IntStream.range(0, 103)
                    .mapToObj(i -> Commands.of("w" + i, wide))
                    .toList();

            List<Reply> replies = dryRun(rig, commands).join();

            assertThat(replies.subList(0, 101)).extracting(Reply::status).containsOnly(Status.ACCEPTED);
            assertThat(replies.subList(101, 103))
                    .extracting(Reply::message)
                    .containsOnly(
                            "it was not tried, as a dry run may move at most 100000 legs; send fewer commands at once");
        }
    }

    private static CompletableFuture<List<Reply>> dryRun(Rig rig, List<Command> commands) {
        return rig.writer.send(Commands.ADMIN.inDryRun(), commands);
    }
}
