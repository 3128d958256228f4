/** Restores a backup into a temporary city, and compares the outcome with the backup. */
package dev.twinbook.audit.drill;
