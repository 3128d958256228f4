package dev.twinbook.chaos.checker;

/** What a {@link CampaignHistory} must show. */
public enum Invariant {
    /** Each answer is in the log where it says, and each command ends there exactly once. */
    KEPT_ONCE,
    REJECTED_MOVES_NOTHING,
    ONE_ANSWER,
    NO_OVERDRAFT,
    /** Fresh reads, answers and Kafka's keys all fit the order of each Set's log. */
    ONE_ORDER,
    /** No event is dated far ahead, which would fire deadlines early. */
    TRUE_TIME,
    /** Each event sums to zero, and each balance is the sum of its entries. */
    CONSERVED,
    /** The accepted commands, and nothing else, explain every balance. */
    BALANCES_EXPLAINED,
    BANK_AGREES,
    COPIES_AGREE,
    /** A batch's members are in the log side by side or not at all, and no read sees only some of them. */
    ALL_OR_NONE,
    /** A command that needs an approval moves nothing until another identity has given it. */
    APPROVED_FIRST,
    DECIDED_ONCE,
    /** What is dated into a month is rejected, or inside the figures of that month's close. */
    MONTH_STAYS_CLOSED,
    IN_ONE_FILE
}
