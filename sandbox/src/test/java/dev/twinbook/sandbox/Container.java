package dev.twinbook.sandbox;

import com.github.dockerjava.api.model.AccessMode;
import com.github.dockerjava.api.model.Bind;
import com.github.dockerjava.api.model.Volume;
import com.sun.security.auth.module.UnixSystem;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.startupcheck.OneShotStartupCheckStrategy;
import org.testcontainers.utility.DockerImageName;

/**
 * A process in a container, which is new at each start. It shares the host's network, since Sentinels and brokers tell
 * clients their own addresses, and it keeps its data in the server's folder, as this user.
 */
final class Container implements ManagedProcess {
    private static final int LOG_CHARACTERS_SHOWN = 2_000;

    private final String image;
    private final ServerFolder folder;
    private final String name;
    private volatile @Nullable GenericContainer<?> container;

    Container(String image, ServerFolder folder, String name) {
        this.image = image;
        this.folder = folder;
        this.name = name;
    }

    @Override
    public void start(List<String> command) {
        kill();
        GenericContainer<?> next = describe(command);
        next.start();
        container = next;
    }

    @Override
    public void run(List<String> command) {
        try (GenericContainer<?> once = describe(command)) {
            once.setStartupCheckStrategy(new OneShotStartupCheckStrategy().withTimeout(START_LIMIT));
            once.start();
        }
    }

    @Override
    public boolean isRunning() {
        return running().isPresent();
    }

    @Override
    public List<Long> pids() {
        return running().map(up -> up.getContainerInfo().getState().getPidLong()).stream()
                .toList();
    }

    @Override
    public void signal(String signal) {
        running()
                .ifPresent(up -> up.getDockerClient()
                        .killContainerCmd(up.getContainerId())
                        .withSignal(signal)
                        .exec());
    }

    @Override
    public void kill() {
        // Testcontainers stops a container with SIGKILL, and removes it.
        Optional.ofNullable(container).ifPresent(GenericContainer::stop);
        container = null;
    }

    @Override
    public SandboxException failure(String what) {
        String log = Optional.ofNullable(container).map(last -> last.getLogs()).orElse("");
        return new SandboxException(name + " in " + image + " " + what + "; its output ends:\n"
                + log.substring(Math.max(0, log.length() - LOG_CHARACTERS_SHOWN)));
    }

    private Optional<GenericContainer<?>> running() {
        return Optional.<GenericContainer<?>>ofNullable(container).filter(GenericContainer::isRunning);
    }

    private GenericContainer<?> describe(List<String> command) {
        UnixSystem user = new UnixSystem();
        String path = folder.path().toString();
        GenericContainer<?> described = new GenericContainer<>(DockerImageName.parse(image));
        described.setNetworkMode("host");
        described.setWorkingDirectory(path);
        described.setCommand(command.subList(1, command.size()).toArray(String[]::new));
        // PostgreSQL looks its user up by id.
        described
                .getBinds()
                .addAll(List.of(
                        new Bind(path, new Volume(path)),
                        new Bind("/etc/passwd", new Volume("/etc/passwd"), AccessMode.ro)));
        described.withCreateContainerCmdModifier(
                create -> create.withEntrypoint(command.get(0)).withUser(user.getUid() + ":" + user.getGid()));
        return described;
    }
}
