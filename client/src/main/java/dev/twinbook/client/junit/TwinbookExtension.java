package dev.twinbook.client.junit;

import dev.twinbook.client.TwinbookClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives each test empty books, on one {@link LightSandbox} that all tests of the JVM share. A test, a constructor or a
 * lifecycle method may take the {@code LightSandbox}, or its {@link TwinbookClient}, as a parameter.
 *
 * <p>The configuration parameter {@code twinbook.program} is the path of {@code twinbook}, if that is not on the {@code
 * PATH}. {@code twinbook.settings} names a YAML file with keys of the configuration.
 */
public final class TwinbookExtension implements BeforeEachCallback, ParameterResolver {
    private static @Nullable LightSandbox shared;

    private static synchronized LightSandbox sandbox(ExtensionContext context) {
        if (shared == null) {
            try {
                Optional<Path> settings =
                        context.getConfigurationParameter("twinbook.settings").map(Path::of);
                shared = new LightSandbox(
                        context.getConfigurationParameter("twinbook.program").orElse("twinbook"),
                        settings.isPresent() ? Files.readString(settings.get()) : "");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return shared;
    }

    /** Every test starts alike, so what a constructor or a {@code @BeforeAll} method has booked is gone even for the first. */
    @Override
    public void beforeEach(ExtensionContext context) {
        sandbox(context).reset();
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return type == LightSandbox.class || type == TwinbookClient.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        LightSandbox sandbox = sandbox(context);
        return parameter.getParameter().getType() == LightSandbox.class ? sandbox : sandbox.client();
    }
}
