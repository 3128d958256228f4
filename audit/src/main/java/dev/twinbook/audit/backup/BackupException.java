package dev.twinbook.audit.backup;

import java.nio.file.Path;

/** A backup or a restore cannot be done, for a reason that an operator must see to. */
public final class BackupException extends RuntimeException {
    private final boolean damage;

    private BackupException(String message, boolean damage) {
        super(message);
        this.damage = damage;
    }

    /** A backup's files are not what was written. */
    public static BackupException damaged(Path folder, String problem) {
        return new BackupException("the backup in " + folder + " is damaged: " + problem, true);
    }

    /** What was asked for is wrong or unsafe. */
    public static BackupException refused(String message) {
        return new BackupException(message, false);
    }

    public boolean isDamage() {
        return damage;
    }
}
