package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.app.Twinbook.Result;
import dev.twinbook.sandbox.Ports;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 | acount alice                      | account
            2 | account                           | ID
            2 | account a --dir d --config c      | only one of
            2 | account a --url ftp://somewhere   | --url must look like
            2 | events --account=                 | account must not be empty
            2 | submit no-such-file               | no-such-file: no such file
            2 | serve --config no-such-file       | no-such-file: no such file
            2 | config check .                    | is a folder
            2 | up --sets 0                       | --sets
            2 | up --sets 65                      | --sets takes from 1 to 64
            2 | up --nodes 9                      | --nodes takes from 1 to 8
            2 | up --nodes 2000000000             | --nodes takes from 1 to 8
            2 | up --cities a,b,c,d,e,f,g,h,i     | --cities takes from 1 to 8
            2 | up --link-delay 201               | --link-delay takes from 0 to 200
            2 | up --cities a,a                   | same name
            2 | up --cities ../a                  | cannot name a city
            2 | sandbox explode local             | ACTION
            3 | status --dir no-such-folder       | no sandbox is in no-such-folder
            """)
    void aMistakeIsNamedWithoutAStackTrace(int exitCode, String arguments, String message) {
        Result result = run(arguments.split(" ", -1));

        assertThat(result.exitCode()).isEqualTo(exitCode);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains(message).doesNotContain("\tat ");
    }

    @Test
    void theVersionIsTheBuilds() {
        assertThat(run("--version").succeeded().out()).containsPattern("^twinbook \\d+\\.\\d+");
    }

    @Test
    void serveNamesEachMissingServer() {
        Path config = Twinbook.scratchFile("""
                tokens: [{name: t, secret: long-enough-to-be-a-token, scopes: [read]}]
                cities:
                  east:
                    postgres: {url: "postgresql://127.0.0.1:%1$s/books", user: books, password: hunter2}
                    kafka: {bootstrap: "127.0.0.1:%1$s"}
                    redis: {sentinels: ["127.0.0.1:%1$s"]}
                    nodes: [{state: never-used, http: "127.0.0.1:%1$s"}]
                """.formatted(Ports.free()));

        Result result = run("serve", "--config=" + config, "--city=east");

        assertThat(result.exitCode()).isEqualTo(Failure.UNREACHABLE);
        assertThat(result.err()).contains("PostgreSQL", "Kafka", "Redis").doesNotContain("\tat ", "hunter2");
        assertThat(run("serve", "--config=" + config, "--city=west").exitCode()).isEqualTo(Failure.USAGE);
        assertThat(run("status", "--config=" + config).exitCode()).isEqualTo(Failure.UNREACHABLE);
    }
}
