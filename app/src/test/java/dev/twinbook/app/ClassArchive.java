package dev.twinbook.app;

import dev.twinbook.sandbox.ChildProcess;
import dev.twinbook.sandbox.InstalledPrograms;
import dev.twinbook.sandbox.ServerFolder;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Class data sharing for the dozens of nodes and brokers that tests start. The first ones list the classes that they
 * load, and the later ones start from an archive of those. Until it is made, or if that fails, they only start slower.
 */
final class ClassArchive {
    /** A node loads Debezium and Kafka Streams after it is ready. */
    private static final int RECORDING_SECONDS = 15;

    private static final String OPTIONS = "java-options";

    private final ServerFolder folder;
    private final ChildProcess dump;
    private boolean scheduled;

    /** From now on, each JVM that is started lists its classes. */
    ClassArchive(ServerFolder folder) {
        this.folder = folder;
        this.dump = new ChildProcess(folder, "dump");
        Path options = setOptions("-XX:DumpLoadedClassList=" + folder.resolve("%p.classes"));
        System.setProperty(InstalledPrograms.JAVA_OPTIONS_FILE, options.toString());
    }

    /** Works in the background, and only once. */
    synchronized void makeSoon() {
        if (!scheduled) {
            scheduled = true;
            CompletableFuture.runAsync(
                            this::make, CompletableFuture.delayedExecutor(RECORDING_SECONDS, TimeUnit.SECONDS))
                    .exceptionally(failure -> {
                        System.err.println("The tests go on without a class archive: " + failure);
                        return null;
                    });
        }
    }

    void stop() {
        dump.kill();
    }

    private void make() {
        String archive = "-XX:SharedArchiveFile=" + folder.resolve("classes.jsa");
        dump.run(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xshare:dump",
                "-Xmx1g",
                "-XX:+UseSerialGC",
                "-XX:SharedClassListFile=" + folder.write("all", String.join("\n", listedClasses()) + "\n"),
                archive,
                "-cp",
                classPath(true)));
        setOptions(archive);
    }

    private Set<String> listedClasses() {
        Set<String> classes = new LinkedHashSet<>();
        try (DirectoryStream<Path> lists = Files.newDirectoryStream(folder.path(), "*.classes")) {
            for (Path list : lists) {
                String text = Files.readString(list);
                // The last line may be half written, and an id holds only within its own list.
                text.substring(0, text.lastIndexOf('\n') + 1)
                        .lines()
                        .filter(line -> !line.contains(" source: "))
                        .forEach(line -> classes.add(line.replaceFirst(" id: \\d+$", "")));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return classes;
    }

    /** An archive holds only classes from jars, and these must begin the class path. */
    private Path setOptions(String option) {
        return folder.write(
                OPTIONS,
                Stream.of(option, "-cp", classPath(true) + File.pathSeparator + classPath(false))
                        .map(word -> '"' + word.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                        .collect(Collectors.joining("\n")));
    }

    private static String classPath(boolean jars) {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.endsWith(".jar") == jars)
                .collect(Collectors.joining(File.pathSeparator));
    }
}
