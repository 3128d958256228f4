package dev.twinbook.sandbox;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds installed programs. */
public final class InstalledPrograms {
    /** A system property. It names an argument file for the JVMs that this one starts, and for those that they start. */
    public static final String JAVA_OPTIONS_FILE = "twinbook.javaOptionsFile";

    private static final List<String> HOMEBREW = List.of("/opt/homebrew", "/usr/local", "/home/linuxbrew/.linuxbrew");

    private InstalledPrograms() {}

    /** The command that runs a class of this JVM's class path in a JVM of its own. */
    public static List<String> java(List<String> options, String mainClass, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of("-Dfile.encoding=UTF-8", "-cp", System.getProperty("java.class.path")));
        String optionsFile = System.getProperty(JAVA_OPTIONS_FILE);
        if (optionsFile != null) {
            command.addAll(List.of("@" + optionsFile, "-D" + JAVA_OPTIONS_FILE + "=" + optionsFile));
        }
        command.add(mainClass);
        command.addAll(List.of(arguments));
        return command;
    }

    static Optional<Path> onPath(String name) {
        return firstWith(name, path());
    }

    public static Path redisServer() {
        return firstWith("redis-server", Stream.concat(path(), HOMEBREW.stream().map(home -> Path.of(home, "bin"))))
                .orElseThrow(() -> new SandboxException(
                        "Redis is not installed: run 'apt-get install redis-server' or 'brew install redis'"));
    }

    /** The folder of PostgreSQL's programs: those of this major version if installed, or else the newest. */
    static Path postgresFolder(String majorVersion) {
        Stream<Path> homebrew = HOMEBREW.stream()
                .flatMap(home -> children(Path.of(home, "opt")))
                .filter(folder -> folder.getFileName().toString().startsWith("postgresql"));
        Stream<Path> versioned = Stream.concat(children(Path.of("/usr/lib/postgresql")), homebrew)
                .sorted(Comparator.comparing((Path folder) -> version(folder).equals(majorVersion))
                        .thenComparing(folder -> version(folder).length())
                        .thenComparing(InstalledPrograms::version)
                        .reversed())
                .map(folder -> folder.resolve("bin"));
        return firstWith("postgres", Stream.concat(versioned, path()))
                .map(Path::getParent)
                .orElseThrow(
                        () -> new SandboxException(
                                "PostgreSQL is not installed: run 'apt-get install postgresql' or 'brew install postgresql@17'"));
    }

    private static String version(Path folder) {
        return folder.getFileName().toString().replaceAll("[^0-9]", "");
    }

    private static Optional<Path> firstWith(String name, Stream<Path> folders) {
        return folders.map(folder -> folder.resolve(name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    private static Stream<Path> path() {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .map(Path::of);
    }

    private static Stream<Path> children(Path folder) {
        try (Stream<Path> children = Files.list(folder)) {
            return children.toList().stream();
        } catch (IOException absent) {
            return Stream.empty();
        }
    }
}
