package dev.twinbook.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PortsTest {
    @Test
    void anotherSandboxNeitherTakesAReservedPortNorKeepsItsServerFromBinding(@TempDir Path elsewhere)
            throws IOException {
        int port = Ports.free();
        Process rival = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Djava.io.tmpdir=" + elsewhere,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Rival.class.getName(),
                        Integer.toString(port))
                .start();
        try {
            while (rival.isAlive()) {
                new ServerSocket(port, 0, InetAddress.getLoopbackAddress()).close();
            }
            assertThat(rival.inputReader().readLine()).isEqualTo("taken 0 times");
        } finally {
            rival.destroyForcibly();
        }
    }

    static final class Rival {
        private Rival() {}

        public static void main(String[] arguments) {
            int port = Integer.parseInt(arguments[0]);
            long taken =
                    IntStream.range(0, 5_000).filter(i -> Ports.reserve(port)).count();
            System.out.println("taken " + taken + " times");
        }
    }
}
