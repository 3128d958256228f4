/** Fills an empty deployment from a backup. */
package dev.twinbook.audit.restore;
