/** Folds a Set's log into a temporary state, against which copies are compared. */
package dev.twinbook.audit.replay;
