package dev.twinbook.replication.failover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.command.KnownSets;
import dev.twinbook.ledger.rules.ApprovalPolicy;
import dev.twinbook.ledger.rules.BankSteps;
import dev.twinbook.ledger.rules.BetweenSets;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Decision;
import dev.twinbook.ledger.rules.DecisionContext;
import dev.twinbook.ledger.rules.Fold;
import dev.twinbook.ledger.rules.Rules;
import dev.twinbook.ledger.rules.State;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.reply.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LostCommandsTest {
    /** Its first switch is the list of command types. */
    private static final Path COMMAND_TYPES =
            Path.of("../ledger/src/main/java/dev/twinbook/ledger/command/CommandTypes.java");

    /** STEP is the latest step, and the line {@code bank} is its bank's success. */
    private static final String COMMANDS = """
            'open_account','account':'ann','currency':'USD','allow_negative':true,'reference':'r','metadata':{'k':'v'}
            'open_account','account':'shop','currency':'USD'
            'open_account','account':'spare','currency':'USD'
            'freeze_account','account':'spare'
            'unfreeze_account','account':'spare'
            'close_account','account':'spare'
            'set_limits','account':'ann','per_day':100000
            'transfer','from':'ann','to':'shop','amount':5,'currency':'USD'
            'reverse','transfer':'c7'
            'transfer','from':'ann','to':'bob@far','amount':5,'currency':'USD'
            'hold','hold':'h1','from':'ann','to':'shop','amount':10,'currency':'USD','expires_in':'PT1H'
            'capture_hold','hold':'h1'
            'hold','hold':'h2','from':'ann','to':'shop','amount':10,'currency':'USD'
            'release_hold','hold':'h2'
            'create_order','order':'o1','payee':'shop','amount':900,'currency':'USD','confirm_within':'P2D'
            'pay_order','order':'o1','channel':'card'
            bank
            'confirm_order','order':'o1'
            'chargeback_order','order':'o1','amount':100
            'refund_order','order':'o1'
            'create_order','order':'o2','payee':'shop','amount':9,'currency':'USD'
            'cancel_order','order':'o2'
            'create_order','order':'o3','payee':'shop','amount':9,'currency':'USD'
            'pay_order','order':'o3','payer':'bob@far'
            'put_document','document':'d','content':'x'
            'import_transfer','from':'sys.opening.USD','to':'shop','amount':1,'currency':'USD','effective_on':'1969-12-31'
            'update_account','account':'shop','metadata':{'tier':'gold'}
            'update_account','account':'shop','metadata':{}
            'payout','account':'ann','channel':'card','amount':8,'currency':'USD','destination':'x','name':'Ann'
            bank
            'return_payout','payout':'PAYOUT','fee':2,'reason':'account closed'
            'set_limits','account':'shop','credit_limit':60
            'set_limits','account':'shop','credit_limit':0
            'set_limits','account':'shop','credit_limit':50
            'set_limits','account':'shop','per_day':9000
            'transfer','from':'ann','to':'shop','amount':2000,'currency':'USD'
            'transfer','from':'shop','to':'ann','up_to':5000,'currency':'USD'
            'hold','hold':'h3','from':'ann','to':'shop','amount':10,'currency':'USD'
            'update_hold','hold':'h3','expires_in':'PT1H'
            'update_hold','hold':'h3','amount':20
            'capture_hold','hold':'h3','amount':5,'final':false
            'batch','reference':'r','commands':[{'type':'unfreeze_account','account':'ann'},{'type':'capture_hold','hold':'h3','final':false},{'type':'create_order','order':'o9','payee':'shop','amount':9,'currency':'USD'},{'type':'pay_order','order':'o9','payer':'ann','reference':'r'},{'type':'transfer','from':'ann','to':'shop','amount':900,'currency':'USD','metadata':{'k':'v'}}]
            'open_account','account':'vat','currency':'USD'
            'create_order','order':'b1','currency':'USD','confirm_within':'P1D','parts':[{'part':'x','payee':'shop','amount':90,'fees':[{'to':'vat','amount':9}]},{'part':'y','payee':'shop','amount':50}]
            'pay_order','order':'b1','sources':[{'account':'ann','amount':5},{'account':'shop','up_to':7},{'channel':'card'}]
            bank
            'confirm_order','order':'b1','part':'x'
            'chargeback_order','order':'b1','part':'y','amount':10,'fee':3
            'reverse_chargeback','chargeback':'PREVIOUS','fee':2
            'refund_order','order':'b1','part':'y','amount':20
            bank
            'return_refund','refund':'PAYOUT','fee':1,'reason':'card closed'
            'create_order','order':'b2','payee':'shop','amount':9,'currency':'USD','fees':[{'to':'vat','amount':1}]
            'pay_order','order':'b2','sources':[{'account':'ann','amount':9}]
            'refund_order','order':'b2','amount':4
            'payout','account':'ann','channel':'card','amount':7,'currency':'USD','destination':'x'
            'settle_step','step':'STEP','outcome':'failed','reason':'no record'
            bank
            'resolve_step','step':'STEP','reason':'billed again','set':'near'
            """;

    private static final KnownSets SETS = new KnownSets() {
        @Override
        public String first() {
            return "near";
        }

        @Override
        public boolean has(String set) {
            return set.equals("near") || set.equals("far");
        }
    };

    private final Currencies currencies = new Currencies(Map.of());
    private final CommandReader reader = new CommandReader(SETS, currencies, Set.of("card"));
    private final LostCommands lost = new LostCommands(SETS, currencies);
    private final State state = new KeyedState();
    private final List<Event> events = new ArrayList<>();
    private final Set<String> typesSent = new HashSet<>();
    private Step step;

    @Test
    void aCommandThatChangedNothingIsNotSentAgain() {
        play();
        assertThat(lost.of(
                        apply(reader.readFields(Map.of("id", "again", "type", "unfreeze_account", "account", "ann")))))
                .isEmpty();
    }

    @Test
    void everyTypeOfCommandComesBackAsItWasSent() throws IOException {
        play();
        playApprovals();

        String source = Files.readString(COMMAND_TYPES, UTF_8);
        assertThat(Pattern.compile("case \"(\\w+)\"")
                        .matcher(source.substring(0, source.indexOf("default ->")))
                        .results()
                        .map(found -> found.group(1)))
                .containsExactlyInAnyOrderElementsOf(typesSent);
    }

    @Test
    void theSurveyKnowsWhatBecameOfAStepFromItsOpeningOn() {
        play();
        TailSurvey survey = new TailSurvey();
        events.forEach(survey::add);

        List<Event> openings = events.stream()
                .filter(event -> event.status() == Status.PENDING)
                .toList();
        Event payout = openings.get(openings.size() - 1);
        assertThat(survey.settlement(payout)).isEqualTo(Step.Outcome.FAILED);
        assertThat(openings)
                .filteredOn(event -> survey.settlement(event) != null)
                .containsExactly(payout);
        assertThat(openings).filteredOn(survey::wasRejected).containsExactly(payout);
    }

    @Test
    void ofADeliveryThatTwoGenerationsLostOnlyTheLaterCounts() {
        play();
        Command delivery = BetweenSets.delivery(events.get(9).steps().get(0));
        Event earlier = decide(delivery, 1);
        Event later = decide(delivery, 2);
        TailSurvey survey = new TailSurvey();
        List.of(later, earlier).forEach(survey::add);

        assertThat(List.of(earlier, later)).filteredOn(survey::isSuperseded).containsExactly(earlier);
    }

    private void play() {
        for (String line : COMMANDS.lines().toList()) {
            if (line.equals("bank")) {
                Event answer = apply(
                        new BankSteps.BankAnswered(step.id(), "card", step.amount(), "USD", Step.Outcome.SUCCEEDED, "")
                                .command("near"));
                assertThat(lost.of(answer)).isEmpty();
                continue;
            }
            String fields = step == null
                    ? line
                    : line.replace("STEP", step.id())
                            .replace("PREVIOUS", "c" + (events.size() - 1))
                            .replace("PAYOUT", step.opening().command());
            JsonNode json = Json.read(
                    ("{'id':'c" + events.size() + "','type':" + fields + "}").replace('\'', '"'), JsonNode.class);
            Command sent = reader.readFields(json);
            typesSent.add(json.get("type").asText());
            assertThat(lost.of(apply(sent)).map(reader::readFields)).as(line).contains(sent);
        }
    }

    private void playApprovals() {
        Caller maker = new Caller(new Origin("ann", "city", Origin.Via.HTTP), true, List.of());
        ApprovalPolicy policy = new ApprovalPolicy(List.of(new ApprovalPolicy.Rule(List.of("freeze_account"), null)));
        for (String type : List.of("approve", "decline")) {
            Command waits = reader.readFields(Map.of("id", "to-" + type, "type", "freeze_account", "account", "ann"));
            DecisionContext context =
                    new DecisionContext("near", 1, events.size() + 1L, Instant.EPOCH, 0, ZoneOffset.UTC, policy);
            Rules.execute(state, maker, waits, context, events::add);
            assertThat(lost.of(events.get(events.size() - 1))).isEmpty();
            Command sent = reader.readFields(Map.of("id", type, "type", type, "command", waits.id(), "reason", "why"));
            typesSent.add(type);
            assertThat(lost.of(apply(sent)).map(reader::readFields)).contains(sent);
        }
    }

    private Event decide(Command command, long generation) {
        DecisionContext context = new DecisionContext(command.set(), generation, events.size() + 1L, Instant.EPOCH, 0);
        return Rules.decide(state, Caller.system("city"), command, context).event();
    }

    private Event apply(Command command) {
        DecisionContext context = new DecisionContext(command.set(), 1, events.size() + 1L, Instant.EPOCH, 0);
        Decision decision = Rules.decide(state, Caller.system("city"), command, context);
        for (Event member : decision.memberEvents()) {
            Fold.apply(state, member);
            events.add(member);
            assertThat(lost.of(member)).isEmpty();
        }
        Event event = decision.event();
        Fold.apply(state, event);
        events.add(event);
        event.steps().forEach(changed -> step = changed);
        Command sequel = BankSteps.sequel(event);
        if (sequel != null) {
            assertThat(lost.of(apply(sequel))).isEmpty();
        }
        return event;
    }

    /** Rules and the fold never scan. */
    private static final class KeyedState implements State {
        private final Map<String, Object> rows = new HashMap<>();

        @Override
        public <T> T get(StateTable<T> table, String key) {
            return table.type().cast(rows.get(table.letter() + key));
        }

        @Override
        public <T> List<T> scan(StateTable<T> table, String from, String to, int limit) {
            throw new UnsupportedOperationException();
        }

        @Override
        public <T> void put(StateTable<T> table, String key, T value) {
            rows.put(table.letter() + key, value);
        }

        @Override
        public void remove(StateTable<?> table, String key) {
            rows.remove(table.letter() + key);
        }
    }
}
