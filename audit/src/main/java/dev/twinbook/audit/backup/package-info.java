/** Copies the logs into a backup folder, and reads them from there. */
package dev.twinbook.audit.backup;
