package dev.twinbook.finance.reconcile.source;

import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.SystemAccounts;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What one bank account's statements are matched with: channels in all Sets, and accounts as {@code name@set}. Several
 * names are joined by commas, which no name holds.
 */
public record Subject(@Nullable String channel, @Nullable String account) {
    public Subject {
        if (channel == null && account == null) {
            throw new IllegalArgumentException("give a channel or an account");
        }
        channel = sorted(channel);
        account = sorted(account);
    }

    private static @Nullable String sorted(@Nullable String joined) {
        return joined == null ? null : String.join(",", new TreeSet<>(split(joined)));
    }

    private static List<String> split(@Nullable String joined) {
        return joined == null ? List.of() : List.of(joined.split(",", -1));
    }

    public List<String> channels() {
        return split(channel);
    }

    public List<String> accounts() {
        return split(account);
    }

    public boolean hasSeveral() {
        return channels().size() + accounts().size() > 1;
    }

    public boolean includes(Subject other) {
        return channels().containsAll(other.channels()) && accounts().containsAll(other.accounts());
    }

    /** Whether it is one of the accounts, or belongs to one of the channels. */
    public boolean has(String someAccount) {
        return accounts().contains(someAccount) || channelOf(someAccount).isPresent();
    }

    /** Which of the channels has this account. One channel's name may start with another's. */
    public Optional<String> channelOf(String someAccount) {
        String currency = someAccount.replaceFirst("^.*\\.([^.@]*)@.*$", "$1");
        return channels().stream()
                .filter(each -> someAccount.equals(SystemAccounts.channel(each, currency, Names.setOf(someAccount))))
                .findFirst();
    }

    boolean overlaps(Subject other) {
        return channels().stream().anyMatch(other.channels()::contains)
                || accounts().stream().anyMatch(other::has)
                || other.accounts().stream().anyMatch(this::has);
    }

    public String title() {
        if (channel != null && account != null) {
            return "channel " + channel + " and account " + account;
        }
        return channel != null ? "channel " + channel : "account " + account;
    }
}
