package dev.twinbook.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A page under docs/integrating. Its {@code sh} blocks run in one Bash, and each prints the {@code text} block after it. */
record Guide(String text) {
    private static final String NEXT_BLOCK = "---- next block ----";
    private static final int TIMEOUT_MINUTES = 5;

    static Guide read(String page) throws IOException {
        return new Guide(Files.readString(Path.of("../docs/integrating", page)));
    }

    List<String> blocks(String language) {
        return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
                .matcher(text)
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    /** @param libraries a class of each jar that the page's Java programs may use */
    void follow(Class<?>... libraries) throws IOException, InterruptedException {
        Twinbook.up();
        follow(Map.of("SANDBOX", Twinbook.DIR.toString(), "CLASSPATH", classPath(libraries)));
    }

    void follow(Map<String, String> variables) throws IOException, InterruptedException {
        assertThat(blocks("sh")).isNotEmpty().hasSameSizeAs(blocks("text"));
        Path script = Twinbook.scratchFile(String.join("echo '" + NEXT_BLOCK + "'\n", blocks("sh")));
        Path out = Twinbook.scratchFile("");
        Path err = Twinbook.scratchFile("");
        ProcessBuilder builder = new ProcessBuilder("bash", "-euo", "pipefail", script.toString())
                .directory(new File(".."))
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().putAll(variables);
        builder.environment().put("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        builder.environment()
                .merge("PATH", System.getProperty("java.home") + "/bin", (path, java) -> java + ":" + path);
        Process bash = builder.start();
        try {
            assertThat(bash.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES)).isTrue();
        } finally {
            bash.descendants().forEach(ProcessHandle::destroyForcibly);
            bash.destroyForcibly();
        }
        assertThat(Files.readString(out))
                .as(Files.readString(err))
                .isEqualTo(String.join(NEXT_BLOCK + "\n", blocks("text")));
        assertThat(bash.exitValue()).as(Files.readString(err)).isZero();
    }

    private static String classPath(Class<?>... libraries) {
        return Stream.of(libraries)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .map(jar -> Path.of(URI.create(jar.toString())).toString())
                .collect(Collectors.joining(File.pathSeparator));
    }
}
