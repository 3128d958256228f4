/** Runs windowed rules over payments, stores their alerts, and freezes accounts. */
package dev.twinbook.risk;
