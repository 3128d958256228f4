package dev.twinbook.ledger.rules;

import static dev.twinbook.ledger.Commands.batch;
import static dev.twinbook.ledger.Commands.legs;
import static dev.twinbook.ledger.Commands.transfer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.Commands;
import dev.twinbook.ledger.MemoryState;
import dev.twinbook.schemas.event.Approval;
import dev.twinbook.schemas.event.Digest;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ApprovalsTest {
    private static final Map<String, Long> LIMIT = Map.of("USD", 100L);
    private static final Caller ANN = admin("ann");
    private static final Caller BOB = admin("bob");

    private final TestBooks books = new TestBooks().fund("a", 1_000);
    private int ids;

    private static Caller admin(String name, String... creators) {
        return new Caller(origin(name), true, true, true, List.of(), List.of(creators), false);
    }

    private static Origin origin(String name) {
        return new Origin(name, "local", Origin.Via.HTTP);
    }

    private void guard(Map<String, Long> above, String... types) {
        books.approvals = new ApprovalPolicy(List.of(new ApprovalPolicy.Rule(List.of(types), above)));
    }

    private String send(Caller caller, String id, String words) {
        books.caller = caller;
        return Commands.outcome(books.send(id, words));
    }

    private String send(Caller caller, String words) {
        return send(caller, "c" + ++ids, words);
    }

    private String own(Caller caller, String id, Action action) {
        books.caller = caller;
        return Commands.outcome(books.decide(new Command(id, "local", Digest.OF_ID, null, null, action)));
    }

    private String outcome(String id) {
        return outcome(books, id);
    }

    private static String outcome(TestBooks in, String id) {
        return Commands.outcome(in.state.get(StateTable.IDEMPOTENCY_RECORDS, id).reply(id, "local", false));
    }

    private List<Approval> waiting() {
        return ApprovalPage.after(books.state, "").approvals();
    }

    @Test
    void largeApprovalsComeInShortPagesAndFewFitInABatch() {
        guard(LIMIT, "transfer");
        String wide = Commands.legs(Collections.nCopies(1_000, "bank>b:1").toArray(String[]::new));
        List<String> sent = IntStream.range(0, 70).mapToObj(i -> "wide" + i).toList();
        sent.forEach(id -> assertThat(send(ANN, id, wide)).isEqualTo("pending"));

        ApprovalPage page = ApprovalPage.after(books.state, "");
        assertThat(page.more()).isTrue();
        List<Approval> listed = new ArrayList<>(page.approvals());
        while (page.more()) {
            page = ApprovalPage.after(books.state, page.lastKey());
            listed.addAll(page.approvals());
        }
        assertThat(listed).extracting(Approval::command).isEqualTo(sent);

        String[] declines = sent.stream().map(id -> "decline command=" + id).toArray(String[]::new);
        assertThat(send(BOB, Commands.batch(declines))).isEqualTo("invalid");
        assertThat(send(BOB, Commands.batch(declines[0], declines[1]))).isEqualTo("accepted");
    }

    @Test
    void aReversalWaitsShowsItsEntriesAndIsBookedAsItsMakers() {
        send(ANN, "t", transfer("a", "b", 101) + " reference=r");
        guard(LIMIT, "reverse");
        assertThat(send(ANN, "undo", "reverse transfer=t")).isEqualTo("pending");
        assertThat(send(ANN, "undo", "reverse transfer=t")).isEqualTo("pending");
        books.has("b", 101);
        assertThat(waiting())
                .singleElement()
                .extracting(Approval::entries)
                .isEqualTo(List.of(
                        new Approval.PlannedEntry("b@local", "USD", -101),
                        new Approval.PlannedEntry("a@local", "USD", 101)));

        assertThat(send(BOB, "approve command=undo")).isEqualTo("accepted");

        books.has("b", 0);
        assertThat(books.last())
                .extracting(Event::type, Event::command, Event::origin, Event::reference)
                .containsExactly(EventType.TRANSFER_REVERSED, "undo", ANN.origin(), "r");
        assertThat(send(ANN, "undo", "reverse transfer=t")).isEqualTo("accepted");
        assertThat(send(BOB, "approve command=undo")).isEqualTo("illegal_transition");
        assertThat(send(BOB, "approve command=other")).isEqualTo("unknown_approval");
        assertThat(waiting()).isEmpty();
    }

    @Test
    void amountsAddUpAndAnUnlistedCurrencyAlwaysWaits() {
        books.accepts("open_account account=e1 currency=EUR allow_negative=true")
                .accepts("open_account account=e2 currency=EUR");
        guard(LIMIT, "transfer", "freeze_account");
        assertThat(send(ANN, transfer("a", "b", 100))).isEqualTo("accepted");
        assertThat(send(ANN, legs("a>b:60", "a>c:41"))).isEqualTo("pending");
        assertThat(send(ANN, "transfer from=e1 to=e2 amount=1 currency=EUR")).isEqualTo("pending");
        assertThat(send(ANN, "freeze_account account=c")).isEqualTo("pending");
        assertThat(send(ANN, transfer("a", "b", 5_000))).isEqualTo("insufficient_funds");
        assertThat(send(Caller.system("local"), "freeze_account account=c")).isEqualTo("accepted");

        books.caller = ANN;
        Reply split = books.send("split", batch(transfer("a", "b", 60), transfer("a", "b", 41)));
        assertThat(Commands.outcome(split) + " " + split.index()).isEqualTo("would_wait 1");
        books.has("b", 100);
    }

    @Test
    void whatHasTheEffectOfATransferWaitsLikeOne() {
        books.accepts("hold hold=h from=a to=b amount=200 currency=USD")
                .accepts("create_order order=o payee=b amount=200 currency=USD");
        guard(LIMIT, "transfer");
        for (String words : List.of(
                "transfer from=a to=b up_to=999 currency=USD",
                transfer("a", "b@far", 101),
                "import_transfer from=a to=b amount=101 currency=USD effective_on=2026-01-31",
                "capture_hold hold=h",
                "pay_order order=o payer=a",
                "pay_order order=o payer=a@far",
                "pay_order order=o sources=[{'account':'a','amount':101},{'channel':'card'}]")) {
            send(ANN, words);
            assertThat(books.last().type()).as(words).isEqualTo(EventType.APPROVAL_REQUESTED);
        }
        books.has("a", 1_000);
        send(ANN, "pay_order order=o sources=[{'account':'a','amount':100},{'channel':'card'}]");
        assertThat(books.last().type()).isEqualTo(EventType.ORDER_PAYING);
    }

    @Test
    void onlyAnUnrelatedIdentityThatCouldHaveSentItApproves() {
        guard(null, "transfer");
        send(admin("bot", "ann", "root"), "t", transfer("a", "b", 1));
        Caller shop = new Caller(origin("shop"), false, List.of("b@"));
        Caller accountant = new Caller(origin("accountant"), false, false, true, List.of(), false);
        for (Caller refused :
                List.of(admin("bot"), ANN, admin("root"), admin("job", "bot", "ann", "root"), shop, accountant)) {
            assertThat(send(refused, "approve command=t"))
                    .as(refused.toString())
                    .isEqualTo("forbidden");
            assertThat(send(refused, batch("approve command=t"))).isEqualTo("forbidden");
        }
        assertThat(send(shop, "decline command=t")).isEqualTo("forbidden");
        assertThat(send(new Caller(origin("owner"), false, List.of("a@")), "approve command=t"))
                .isEqualTo("accepted");
        books.has("b", 1);
    }

    @Test
    void adjustmentsDestinationsAndTokensHaveTypesOfTheirOwn() {
        guard(LIMIT, "adjustment", "payout_to", "token");
        Action entry = new Transfers.Transfer(List.of(new Leg("a@local", "b@local", 101, "USD")), null);
        assertThat(own(ANN, "sys.adjust.1", entry)).isEqualTo("pending");
        assertThat(own(ANN, "sys.fees.1", entry)).isEqualTo("pending");
        assertThat(own(ANN, "sys.1", new PutSetting("payout-to/a", "{}", 0L))).isEqualTo("pending");
        assertThat(own(ANN, "sys.2", new PutSetting("payout-to/a", "[]", 0L))).isEqualTo("pending");
        assertThat(own(ANN, "sys.3", new PutSetting("tokens/t", "{\"hash\":\"h\"}", 0L)))
                .isEqualTo("pending");
        assertThat(own(ANN, "sys.4", new PutSetting("tokens/revoked", "{}", 0L)))
                .isEqualTo("accepted");
        assertThat(send(new Caller(origin("writer"), false, List.of()), "approve command=sys.adjust.1"))
                .isEqualTo("forbidden");

        send(BOB, "approve command=sys.1");
        send(BOB, "approve command=sys.2");
        assertThat(List.of(outcome("sys.1"), outcome("sys.2"))).containsExactly("accepted", "version_conflict");
    }

    @Test
    void declinedAndExpiredAreFinal() {
        guard(null, "transfer");
        List.of("no", "mine", "late@x").forEach(id -> send(ANN, id, transfer("a", "b", 1)));
        assertThat(send(BOB, "decline command=no reason=wrong")).isEqualTo("accepted");
        assertThat(books.last().message()).isEqualTo("bob declined it: wrong");
        assertThat(send(ANN, "decline command=mine")).isEqualTo("accepted");
        books.after("P6DT23H59M59S");
        assertThat(outcome("late@x")).isEqualTo("pending");
        books.after("PT1S");

        assertThat(List.of("no", "mine", "late@x"))
                .map(this::outcome)
                .containsExactly("declined", "declined", "expired");
        assertThat(send(BOB, "approve command=late@x")).isEqualTo("illegal_transition");
        books.has("b", 0);
    }

    @Test
    void itIsCheckedAgainAndDoesNoMoreThanWasShown() {
        books.accepts("create_order order=o payee=c amount=200 currency=USD").accepts("pay_order order=o payer=bank");
        books.accepts("hold hold=h from=bank to=b amount=200 currency=USD");
        guard(LIMIT, "transfer", "refund_order");
        send(ANN, "dated", transfer("a", "b", 101) + " effective_on=2026-02-28");
        send(ANN, "sweep", "transfer from=a to=b up_to=5000 currency=USD");
        send(ANN, "poor", transfer("a", "b", 101));
        send(ANN, "rest", "refund_order order=o");
        send(ANN, "capture", "capture_hold hold=h");
        books.decide(LockBooks.command("local", LocalDate.parse("2026-02-28")));
        books.fund("a", 100).accepts("refund_order order=o amount=1").accepts("update_hold hold=h amount=900");

        List<String> commands = List.of("dated", "sweep", "poor", "rest", "capture");
        commands.forEach(id -> assertThat(send(BOB, "approve command=" + id)).isEqualTo("accepted"));

        assertThat(commands)
                .map(this::outcome)
                .containsExactly("period_closed", "accepted", "insufficient_funds", "accepted", "version_conflict");
        books.has("a", 100).has("b", 1_000).has("c", 0);
    }

    @Test
    void anOrdersCommandIsDecidedOnTheOrderAsItIsThen() {
        books.accepts("create_order order=o payee=c amount=900 currency=USD confirm_within=P1D")
                .accepts("pay_order order=o payer=a")
                .accepts("create_order order=p payee=b amount=300 currency=USD pay_within=P5D");
        guard(LIMIT, "refund_order", "pay_order");
        assertThat(send(ANN, "refund", "refund_order order=o amount=200")).isEqualTo("pending");
        assertThat(send(ANN, "pay", "pay_order order=p sources=[{'account':'a','up_to':300},{'channel':'card'}]"))
                .isEqualTo("pending");
        books.after("P2D");
        books.has("c", 900);

        List.of("refund", "pay").forEach(id -> send(BOB, "approve command=" + id));

        assertThat(List.of("refund", "pay")).map(this::outcome).containsOnly("accepted");
        books.has("c", 700).has("b", 300).has("a", 0);
    }

    @Test
    void onlyRaisingAHoldWaitsLikeAHold() {
        books.accepts("hold hold=h from=a to=b amount=500 currency=USD");
        guard(LIMIT, "hold");
        assertThat(List.of("expires_in=P1D", "amount=400", "amount=401"))
                .map(change -> send(ANN, "update_hold hold=h " + change))
                .containsExactly("accepted", "accepted", "pending");
    }

    @Test
    void twoTokensOfOnePersonAreOneIdentityButTwoThatATokenMadeAreNot() {
        guard(null, "transfer");
        send(admin("left", "ann@example.com"), "t", transfer("a", "b", 1));
        send(admin("cy", "root"), "u", transfer("a", "b", 1));

        assertThat(List.of(admin("right", "ann@example.com"), admin("job", "right", "ann@example.com")))
                .map(caller -> send(caller, "approve command=t"))
                .containsOnly("forbidden");
        assertThat(send(admin("bobs", "bob@example.com"), "approve command=t")).isEqualTo("accepted");
        assertThat(send(admin("di", "root"), "approve command=u")).isEqualTo("accepted");
    }

    @Test
    void aRestoredReversalDoesNotReverseAnotherTransferOfThatId() {
        send(ANN, "t", transfer("a", "b", 5));
        guard(null, "reverse");
        send(ANN, "undo", "reverse transfer=t");
        TestBooks after = new TestBooks().fund("a", 1_000);
        after.send("t", transfer("a", "c", 5));
        after.decide(LostSteps.restore(books.last(), null));

        after.caller = BOB;
        after.accepts("approve command=undo").has("c", 5);
        assertThat(outcome(after, "undo")).isEqualTo("version_conflict");
    }

    @Test
    void everyTypeDoesOnceApprovedWhatItDoesWithoutARule() {
        TestBooks free = new TestBooks().fund("a", 1_000);
        free.caller = ANN;
        books.approvals = new ApprovalPolicy(List.of(new ApprovalPolicy.Rule(ApprovalPolicy.types(), null)));
        List<String> types = new ArrayList<>(List.of("adjustment", "payout_to", "token"));
        String step = "";
        for (String line : """
                o open_account account=d currency=USD
                u update_account account=d metadata={'k':'v'}
                f1 freeze_account account=d
                f2 unfreeze_account account=d
                l set_limits account=a per_day=900 credit_limit=5
                c close_account account=d
                t transfer from=a to=b amount=9 currency=USD effective_on=2026-02-01
                r reverse transfer=t
                i import_transfer from=a to=b amount=9 currency=USD effective_on=2026-02-01
                h1 hold hold=h from=a to=b amount=10 currency=USD expires_in=PT1H
                h2 update_hold hold=h amount=20
                h3 capture_hold hold=h amount=5 final=false
                h4 release_hold hold=h
                x1 create_order order=x payee=a amount=9 currency=USD
                x2 cancel_order order=x
                y1 create_order order=y parts=[{'part':'p','payee':'b','amount':500,'fees':[{'to':'c','amount':50}]}] currency=USD confirm_within=P1D
                y2 pay_order order=y sources=[{'account':'a','up_to':100},{'channel':'card'}]
                s1 settle_step step=STEP outcome=succeeded reason=seen
                s2 resolve_step step=STEP reason=done
                y3 confirm_order order=y
                y4 chargeback_order order=y amount=10 fee=1
                y5 reverse_chargeback chargeback=y4
                y6 refund_order order=y amount=10
                y7 settle_step step=STEP outcome=succeeded reason=seen
                y8 return_refund refund=y6
                p1 payout account=a channel=card amount=7 currency=USD destination=d name=n
                p2 settle_step step=STEP outcome=succeeded reason=seen
                p3 return_payout payout=p1 fee=1""".lines().toList()) {
            String[] parts = line.replace("STEP", step).split(" ", 2);
            String expected = Commands.outcome(free.send(parts[0], parts[1]));
            assertThat(expected).as(line).isIn("accepted", "pending");
            send(ANN, parts[0], parts[1]);
            types.add(books.last().approval().type());

            assertThat(send(BOB, "approve command=" + parts[0])).as(line).isEqualTo("accepted");

            assertThat(outcome(parts[0])).as(line).isEqualTo(expected);
            assertThat(books.last().entries()).as(line).isEqualTo(free.last().entries());
            assertThat(books.last().metadata()).as(line).isEqualTo(free.last().metadata());
            step = books.last().steps().stream().map(Step::id).findFirst().orElse(step);
        }
        assertThat(types).hasSameElementsAs(ApprovalPolicy.types());
    }

    @Test
    void aNewTypeOfCommandCanBeNamedInARule() throws IOException {
        String source = Files.readString(Path.of("src/main/java/dev/twinbook/ledger/command/CommandTypes.java"));
        assertThat(Pattern.compile("case \"(\\w+)\"")
                        .matcher(source.substring(0, source.indexOf("default ->")))
                        .results()
                        .map(found -> found.group(1))
                        .filter(type -> !ApprovalPolicy.types().contains(type)))
                .containsExactlyInAnyOrder("batch", "put_document", "approve", "decline");
    }

    @Test
    void aRestoredRequestKeepsItsMakerAndARestoredDecisionItsApprover() {
        guard(null, "payout");
        int kept = books.events.size();
        String payout = "payout account=a channel=card amount=7 currency=USD destination=d";
        send(ANN, "waits", payout);
        send(ANN, "paid", payout);
        send(BOB, "ok", "approve command=paid");
        TestBooks after = new TestBooks().fund("a", 1_000);
        after.approvals = books.approvals;
        after.caller = admin("operator");

        for (int round = 0; round < 2; round++) {
            for (Event lost : books.events.subList(kept, books.events.size())) {
                after.decide(LostSteps.restore(lost, Step.Outcome.FAILED));
            }
        }

        assertThat(after.events.subList(kept, after.events.size()))
                .map(event -> event.command() + " by " + event.origin().token())
                .containsExactly("waits by ann", "paid by ann", "ok by bob", "paid by ann");
        assertThat(after.last().steps().get(0).outcome()).isEqualTo(Step.Outcome.FAILED);
        after.has("a", 993).caller = ANN;
        after.rejects("forbidden", "approve command=waits");
    }

    @Test
    void inAnyHistoryMoneyAboveTheLimitMovesOnlyAsSomeoneElseApprovedIt() {
        List<Caller> callers = List.of(ANN, BOB, admin("bot", "ann"));
        List<String> accounts = List.of("a", "b", "c");
        guard(LIMIT, "transfer", "reverse");
        int start = books.events.size();
        Random random = new Random(18);
        for (int i = 0; i < 1_500; i++) {
            int payer = random.nextInt(3);
            String from = accounts.get(payer);
            String to = accounts.get((payer + 1 + random.nextInt(2)) % 3);
            int amount = 1 + random.nextInt(200);
            String earlier = "c" + Math.max(0, ids - random.nextInt(8));
            send(
                    callers.get(random.nextInt(3)),
                    switch (random.nextInt(10)) {
                        case 0 -> transfer(from, to, amount);
                        case 1 -> legs(from + ">" + to + ":" + amount, to + ">" + from + ":30");
                        case 2 -> "transfer from=%s to=%s up_to=%d currency=USD".formatted(from, to, amount);
                        case 3 -> batch(transfer(from, to, amount), "approve command=" + earlier);
                        case 4 -> "reverse transfer=" + earlier;
                        case 5 -> "decline command=" + earlier;
                        default -> "approve command=" + earlier;
                    });
            books.after("PT" + random.nextInt(12) + "H");
        }
        books.after("P7D");

        int approved = 0;
        for (int i = start; i < books.events.size(); i++) {
            Event event = books.events.get(i);
            if (moved(event.entries().stream().map(Approval.PlannedEntry::of).toList()) > 100) {
                Event decision = books.events.get(i - 1);
                assertThat(decision.type()).isEqualTo(EventType.APPROVAL_GRANTED);
                assertThat(decision.approval().command()).isEqualTo(event.command());
                assertThat(List.of(decision.origin().token(), event.origin().token()))
                        .containsOnlyOnce("bob");
                assertThat(moved(ApprovalRequests.entriesOf(event)))
                        .isLessThanOrEqualTo(moved(decision.approval().entries()));
                approved++;
            }
        }
        assertThat(approved).isGreaterThan(15);
        assertThat(books.events)
                .filteredOn(event -> event.type() == EventType.APPROVAL_REQUESTED)
                .map(event -> outcome(event.command()))
                .contains("accepted", "declined", "expired")
                .doesNotContain("pending");
        assertThat(waiting()).isEmpty();
        assertThat(books.state.all(StateTable.DEADLINES)).isEmpty();
        MemoryState replayed = new MemoryState();
        books.events.forEach(event -> Fold.apply(replayed, event));
        assertThat(replayed.all(StateTable.IDEMPOTENCY_RECORDS))
                .isEqualTo(books.state.all(StateTable.IDEMPOTENCY_RECORDS));
    }

    private static long moved(List<Approval.PlannedEntry> entries) {
        return entries.stream().mapToLong(entry -> Math.max(0, entry.amount())).sum();
    }
}
