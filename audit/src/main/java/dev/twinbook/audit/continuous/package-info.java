/** Runs audits and repairs in the background, on a bounded share of a core. */
package dev.twinbook.audit.continuous;
