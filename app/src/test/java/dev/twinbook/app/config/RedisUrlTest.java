package dev.twinbook.app.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.projections.redis.CacheRetention;
import dev.twinbook.projections.redis.RedisSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedisUrlTest {
    @TempDir
    Path folder;

    private RedisConfig read(String keys) throws IOException {
        return ConfigFile.read(Files.writeString(folder.resolve("redis.yaml"), "{" + keys + "}"), RedisConfig.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        redis://cache                         | false | cache | 6379 | 0  |     |
        rediss://app:hunter2@cache:6380/12    | true  | cache | 6380 | 12 | app | hunter2
        redis://:hunter2@[::1]:1/             | false | ::1   | 1    | 0  |     | hunter2
        REDIS://hunter2@my_cache              | false | my_cache | 6379 | 0 |   | hunter2
        redis://a%40b:hunter%2F%25+@cache     | false | cache | 6379 | 0  | a@b | hunter/%+
        rediss://:hunter/#?@:+=@cache:6380    | true  | cache | 6380 | 0  |     | hunter/#?@:+=
        """)
    void readsEachPart(
            String url,
            boolean tls,
            String host,
            int port,
            int database,
            @Nullable String user,
            @Nullable String password)
            throws IOException {
        RedisConfig config = read("url: '" + url + "'");

        RedisSettings settings = config.settings();
        assertThat(settings.endpoint()).isEqualTo(new RedisSettings.Endpoint(host, port, database));
        assertThat(settings.login()).isEqualTo(new RedisSettings.Login(user, password));
        assertThat(settings.tls() != null).isEqualTo(tls);
        assertThat(config + " " + settings + " " + settings.login()).doesNotContain("hunter");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        url: 'http://:hunter2@cache'                    | url must look like
        url: 'redis://:hunter2'                         | url must look like
        url: 'redis://:hunter2@cache:99999'             | url must look like
        url: 'redis://:hunter2@cache/0?ssl=true'        | no ?options
        url: 'redis://:hunter%zz@cache'                 | write it as %25
        url: 'redis://app:@cache'                       | url needs a password
        url: 'redis://:hunter2@cache', password: other  | password is in the url already
        url: 'redis://:hunter2@cache', tls: {}          | rediss://
        url: 'redis://cache', sentinels: ['cache:1']    | only one
        url: 'redis://cache', idle_timeout: PT0S        | at least PT1S
        password: hunter2                               | unless there is a url
        """)
    void namesAFaultWithoutThePassword(String keys, String message) {
        assertThatThrownBy(() -> read(keys)).hasMessageContaining(message).hasMessageNotContaining("hunter");
    }

    @Test
    void takesThePasswordApartAndMayKeepAll() throws IOException {
        RedisSettings settings =
                read("url: 'redis://cache', password: hunter2, keep_all: true").settings();

        assertThat(settings.login().password()).isEqualTo("hunter2");
        assertThat(settings.retention()).isEqualTo(CacheRetention.KEEP_ALL);
        assertThat(read("url: 'redis://cache'").settings().retention()).isEqualTo(CacheRetention.DEFAULT);
    }
}
