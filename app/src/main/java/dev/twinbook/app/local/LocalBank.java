package dev.twinbook.app.local;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.sandbox.ServerFolder;
import dev.twinbook.sandbox.bank.SimulatedBank;
import java.net.URI;
import java.util.List;

/** The simulated bank, as a sandbox's channel. It is outside every city, so it lives in {@code up}'s own process. */
record LocalBank(SimulatedBank bank) {
    static final String CHANNEL = "sandbox";

    static LocalBank start(ServerFolder sandbox, String token, List<LocalCity> cities) {
        List<URI> callbacks = cities.stream()
                .flatMap(city -> city.nodes.stream())
                .map(node -> URI.create("http://" + node.http + "/v1/channels/" + CHANNEL + "/callback"))
                .toList();
        return new LocalBank(new SimulatedBank(new ServerFolder(sandbox.resolve("bank")), token, callbacks));
    }

    void configure(ObjectNode root) {
        addChannel(root).put("secret", bank.secret()).put("timeout", "PT3S");
    }

    void describe(ObjectNode root) {
        addChannel(root).put("url", bank.url().toString());
    }

    private ObjectNode addChannel(ObjectNode root) {
        ObjectNode channel = root.putObject("channels").putObject(CHANNEL);
        bank.lines().stream().map(URI::toString).forEach(channel.putArray("lines")::add);
        return channel;
    }
}
