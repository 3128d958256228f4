package dev.twinbook.app.cli;

import com.sun.net.httpserver.HttpServer;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.ServerFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;

/** Runs the short commands against a stand-in, so that the start script can archive the classes that they load. */
final class CdsTrainingRun {
    private CdsTrainingRun() {}

    public static void main(String[] arguments) throws IOException {
        HttpServer node = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        node.createContext("/", exchange -> {
            boolean post = exchange.getRequestMethod().equals("POST");
            String answer = post ? "[{\"status\":\"accepted\"}]" : "{\"balance\":1,\"sets\":[{\"seq\":1}]}";
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, answer.length());
            exchange.getResponseBody().write(answer.getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        node.start();
        ServerFolder folder = ServerFolder.temporary("twinbook-cds-");
        try {
            folder.write(
                    "sandbox.json",
                    "{\"token\":\"t\",\"cities\":{\"c\":{\"http\":[\"http://%s:%s\"]}}}"
                            .formatted(Ports.LOOPBACK, node.getAddress().getPort()));
            String dir = "--dir=" + folder.path();
            PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
            Main.run(nowhere, nowhere, "account", "a", dir);
            Main.run(nowhere, nowhere, "order", "o", dir, "--json");
            Main.run(nowhere, nowhere, "submit", folder.write("commands", "{}").toString(), dir);
            Main.run(nowhere, nowhere, "--help");
        } finally {
            folder.deleteAll();
            node.stop(0);
        }
    }
}
