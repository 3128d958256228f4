package dev.twinbook.schemas.command;

/** The most that one command may hold. Lengths are in characters. */
public final class CommandLimits {
    public static final int ID = 256;
    /** An id with the number of a batch's last member. */
    public static final int MEMBER_ID = ID + "/999".length();

    public static final int NAME = 128;
    public static final int REFERENCE = 512;
    public static final int LEGS = 1_000;
    /** The members of one batch. */
    public static final int BATCH_COMMANDS = 1_000;

    /** What a batch's members move together, since one row of the log holds all of it. */
    public static final int BATCH_LEGS = 10_000;

    /** The documents, metadata, baskets and approvals in a batch's events, with metadata counted for each leg. */
    public static final int BATCH_TEXT = 8 << 20;

    /** A writer decides all of a dry run while payments wait. */
    public static final int DRY_RUN_LEGS = 10 * BATCH_LEGS;

    public static final int DRY_RUN_TEXT = 10 * BATCH_TEXT;

    public static final int PARTS = 100;
    /** Of one part. */
    public static final int FEES = 10;

    public static final int SOURCES = 20;
    public static final int METADATA_KEYS = 128;
    /** All keys and values together. */
    public static final int METADATA_LENGTH = 16_384;

    /** The length of the metadata times the number of legs, since the read tables repeat it in each entry. */
    public static final int METADATA_OVER_LEGS = 1_000_000;

    /** A document's content, in UTF-8. */
    public static final int DOCUMENT_BYTES = 8 << 20;

    /** One request or line. JSON's escapes for text that is not ASCII make the largest document three times as long. */
    public static final int JSON_BYTES = 3 * DOCUMENT_BYTES + (1 << 20);

    private CommandLimits() {}
}
