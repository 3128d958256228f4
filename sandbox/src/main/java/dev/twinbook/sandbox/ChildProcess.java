package dev.twinbook.sandbox;

import dev.twinbook.runtime.job.Waiting;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One child process that can be started again and again. Its output goes to {@code NAME.log} in its folder, where
 * {@code NAME.env} may give it more variables, one {@code KEY=value} a line.
 */
public final class ChildProcess implements ManagedProcess {
    private static final int LOG_LINES_SHOWN = 12;
    private static final int LOG_BYTES_READ = 16 << 20;

    private final ServerFolder folder;
    private final String name;
    private volatile @Nullable Process process;
    private volatile long logBytesBeforeStart;

    /** Kills the process that an earlier owner of the folder left behind, known by its id and its start time. */
    public ChildProcess(ServerFolder folder, String name) {
        this.folder = folder;
        this.name = name;
        folder.read(name + ".pid")
                .flatMap(recorded -> ProcessHandle.of(Long.parseLong(recorded.split(" ", 2)[0]))
                        .filter(found -> identity(found).equals(recorded)))
                .ifPresent(this::killWithDescendants);
    }

    @Override
    public void start(List<String> command) {
        logBytesBeforeStart = log().toFile().length();
        try {
            Process started = inOwnSession(withOwnVariables(command))
                    .redirectInput(new File("/dev/null"))
                    .redirectOutput(Redirect.appendTo(log().toFile()))
                    .start();
            process = started;
            tether(started);
            folder.write(name + ".pid", identity(started.toHandle()));
        } catch (IOException e) {
            throw new SandboxException("cannot start " + name, e);
        }
    }

    @Override
    public void run(List<String> command) {
        start(command);
        Waiting.until(START_LIMIT, () -> !isRunning());
        Process ran = process;
        if (ran == null || ran.isAlive() || ran.exitValue() != 0) {
            kill();
            throw failure("failed");
        }
    }

    /** Whether it has printed a line with this beginning since it was last started. */
    public boolean hasPrinted(String beginning) {
        return output().stream().anyMatch(line -> line.startsWith(beginning));
    }

    @Override
    public boolean isRunning() {
        return running().isPresent();
    }

    @Override
    public List<Long> pids() {
        return running().map(Process::pid).stream().toList();
    }

    @Override
    public void kill() {
        running().ifPresent(child -> killWithDescendants(child.toHandle()));
        Waiting.until(STOP_LIMIT, () -> !isRunning());
    }

    @Override
    public void signal(String signal) {
        running().ifPresent(child -> {
            try {
                inOwnSession(List.of("sh", "-c", "kill -s \"$0\" \"$1\"", signal, Long.toString(child.pid())))
                        .start()
                        .onExit()
                        .join();
            } catch (IOException e) {
                throw new SandboxException("cannot signal " + name, e);
            }
        });
    }

    public Path log() {
        return folder.resolve(name + ".log");
    }

    private List<String> withOwnVariables(List<String> command) {
        return folder.read(name + ".env")
                .map(variables -> Stream.of(Stream.of("env"), variables.lines(), command.stream())
                        .flatMap(words -> words)
                        .toList())
                .orElse(command);
    }

    private Optional<Process> running() {
        return Optional.ofNullable(process).filter(Process::isAlive);
    }

    private void killWithDescendants(ProcessHandle parent) {
        List<ProcessHandle> all =
                Stream.concat(Stream.of(parent), parent.descendants()).toList();
        all.forEach(ProcessHandle::destroyForcibly);
        if (!Waiting.until(STOP_LIMIT, () -> all.stream().allMatch(ChildProcess::hasEnded))) {
            throw new SandboxException("process " + parent.pid() + " (" + name + ") does not end");
        }
    }

    /** A zombie counts as ended: many containers have no init process that collects zombies. */
    private static boolean hasEnded(ProcessHandle process) {
        try {
            String status =
                    Files.readString(Path.of("/proc/" + process.pid() + "/status"), StandardCharsets.ISO_8859_1);
            return status.contains("State:\tZ") && status.contains("Threads:\t1\n");
        } catch (IOException goneOrNotLinux) {
            return !process.isAlive();
        }
    }

    /** A shell waits on a pipe from this JVM, which closes however the JVM ends, and then kills the child. */
    private static void tether(Process child) throws IOException {
        Process watcher = inOwnSession(List.of("sh", "-c", "read -r _; kill -9 \"$0\"", Long.toString(child.pid())))
                .start();
        child.onExit().thenRun(watcher::destroyForcibly);
    }

    /** Ctrl-C reaches the terminal's whole process group, but the owner must stop its children in order. */
    private static ProcessBuilder inOwnSession(List<String> command) {
        List<String> whole = new ArrayList<>();
        InstalledPrograms.onPath("setsid").ifPresent(setsid -> whole.add(setsid.toString()));
        whole.addAll(command);
        return new ProcessBuilder(whole).redirectErrorStream(true).redirectOutput(Redirect.DISCARD);
    }

    private static String identity(ProcessHandle process) {
        return process.pid() + " "
                + process.info().startInstant().map(Object::toString).orElse("unknown");
    }

    private List<String> output() {
        try (InputStream in = Files.newInputStream(log())) {
            in.skipNBytes(logBytesBeforeStart);
            return new String(in.readNBytes(LOG_BYTES_READ), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
        } catch (IOException e) {
            throw new SandboxException("cannot read " + log(), e);
        }
    }

    @Override
    public SandboxException failure(String what) {
        List<String> lines =
                output().stream().filter(line -> !line.startsWith("\t")).toList();
        List<String> last = lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size());
        return new SandboxException(name + " " + what + "; " + log() + " ends:\n  " + String.join("\n  ", last));
    }
}
