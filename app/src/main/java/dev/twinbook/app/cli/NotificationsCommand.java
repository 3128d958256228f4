package dev.twinbook.app.cli;

import dev.twinbook.app.client.HttpCalls;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "notifications",
        description = "List or resend an endpoint's notifications.",
        footer = {
            "  twinbook notifications list ep_0123456789abcdef --state failed",
            "  twinbook notifications resend ep_0123456789abcdef-1-7"
        },
        subcommands = {NotificationsCommand.Show.class, NotificationsCommand.Resend.class})
final class NotificationsCommand {
    @Command(
            name = "list",
            description = "List an endpoint's notifications, newest first.",
            footer = "  twinbook notifications list ep_0123456789abcdef --state failed")
    static final class Show extends PagedCommand {
        @Parameters(paramLabel = "ENDPOINT", description = "The endpoint's id.")
        private String endpoint = "";

        @Option(names = "--state", paramLabel = "STATE", description = "pending, delivered or failed.")
        private @Nullable String state;

        @Override
        String path() {
            return "/v1/endpoints/" + HttpCalls.segment(endpoint) + "/notifications" + paging().with("state", state);
        }
    }

    @Command(
            name = "resend",
            description = "Send a notification again, now.",
            footer = "  twinbook notifications resend ep_0123456789abcdef-1-7")
    static final class Resend extends ShowCommand {
        @Parameters(paramLabel = "ID", description = "The notification's id.")
        private String id = "";

        @Override
        String path() {
            return "/v1/notifications/" + HttpCalls.segment(id) + "/resend";
        }

        @Override
        HttpCalls.Answer ask(HttpCalls api) {
            return api.post(path(), new byte[0]);
        }
    }
}
