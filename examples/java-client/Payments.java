import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twinbook.client.Command;
import dev.twinbook.client.Reply;
import dev.twinbook.client.TwinbookClient;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Pays an order through the bank, and then 2,000 tips in a few requests. Running it again changes nothing. */
public class Payments {
    public static void main(String[] arguments) throws IOException {
        String folder = System.getenv().getOrDefault("SANDBOX", ".twinbook");
        JsonNode sandbox = new ObjectMapper().readTree(new File(folder, "sandbox.json"));
        String url = sandbox.path("cities").elements().next().at("/http/0").asText();
        String token = sandbox.path("token").asText();

        try (TwinbookClient ledger = new TwinbookClient(List.of(url), token)) {
            ledger.sendAll(List.of(
                    Command.openAccount("java-open-cafe", "java-cafe", "USD"),
                    Command.openAccount("java-open-cook", "java-cook", "USD"),
                    Command.createOrder("java-create", "java-order", "java-cafe", 2500, "USD")));
            Reply paid = ledger.send(Command.payOrder("java-pay", "java-order").with("channel", "sandbox"));
            System.out.println(paid.status() + " " + ledger.order("java-order").orElseThrow().state());

            List<Reply> tips = ledger.sendAll(IntStream.range(0, 2_000)
                    .mapToObj(n -> Command.transfer("java-tip-" + n, "java-cafe", "java-cook", 1, "USD"))
                    .toList());
            System.out.println(tips.size() + " tips make " + ledger.account("java-cook").orElseThrow().balance());

            ledger.submit(Command.transfer("java-too-much", "java-cafe", "java-cook", 501, "USD"))
                    .thenAccept(reply -> System.out.println(reply.status() + " " + reply.reason()))
                    .join();
        }
    }
}
