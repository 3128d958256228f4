package dev.twinbook.app.config;

import dev.twinbook.app.Failure;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads the configuration file. Any fault is a usage {@link Failure} that names the key, and never shows a value. */
public final class ConfigFile {
    private ConfigFile() {}

    public static Deployment read(Path file) {
        return read(file, System.getenv());
    }

    static Deployment read(Path file, Map<String, String> environment) {
        return read(file, environment, Deployment.class);
    }

    /** Reads another YAML file of settings by the same rules. */
    public static <T extends Record> T read(Path file, Class<T> type) {
        return read(file, System.getenv(), type);
    }

    private static <T> T read(Path file, Map<String, String> environment, Class<T> type) {
        Node document = parse(file);
        if (document == null) {
            throw Failure.usage(file + " is empty");
        }
        return new RecordBinder(file, new Scalars(file, environment)).bind(document, type);
    }

    /** Refuses a document that was put together in memory, as if it were that file. */
    public static void check(Node document, Path file) {
        new RecordBinder(file, new Scalars(file, System.getenv())).bind(document, Deployment.class);
    }

    /** Null for a file that holds nothing. */
    public static @Nullable Node parse(Path file) {
        // As Docker leaves it when the file to mount is missing. An empty variable names the current folder.
        if (Files.isDirectory(file)) {
            throw Failure.usage("'" + file + "' is a folder or an empty name, not a YAML file");
        }
        try (Reader text = new UnicodeReader(Files.newInputStream(file))) {
            return new Yaml().compose(text);
        } catch (MarkedYAMLException e) {
            // The exception's own message quotes the line, which may hold a password.
            String problem = e.getProblem().replaceAll("(alias|handle|but found|but got) .*", "$1 ...");
            throw Failure.usage(file + ", line " + (e.getProblemMark().getLine() + 1) + ": bad YAML: " + problem);
        } catch (YAMLException e) {
            throw Failure.usage(file + " is not YAML text in UTF-8: " + e.getMessage());
        } catch (IOException e) {
            throw Failure.unreadable(file, e);
        }
    }
}
