package dev.twinbook.app.cli.finance;

import dev.twinbook.app.Failure;
import dev.twinbook.app.client.QueryString;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a CSV or XLSX file that a node is to read. */
final class UploadOptions {
    /** A node refuses far less, and says its limit. */
    private static final int MAX_BYTES = 16 << 20;

    @Option(names = "--encoding", paramLabel = "NAME", description = "The file's encoding (default: UTF-8).")
    private @Nullable String encoding;

    @Option(names = "--sheet", paramLabel = "NAME", description = "The sheet to read, in a workbook.")
    private @Nullable String sheet;

    @Option(names = "--member", paramLabel = "NAME", description = "The file to read, in a ZIP archive.")
    private @Nullable String member;

    /** Reads the file, and adds its name and these options to the query. */
    byte[] read(Path file, QueryString query) {
        query.with("name", file).with("encoding", encoding).with("sheet", sheet).with("member", member);
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES);
            if (bytes.length == 0) {
                throw Failure.usage(file + " is empty");
            }
            return bytes;
        } catch (NoSuchFileException e) {
            throw Failure.usage("there is no file " + file);
        } catch (IOException e) {
            throw Failure.usage("cannot read " + file + ": " + e.getMessage());
        }
    }
}
