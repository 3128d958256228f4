/** Calls banks, and takes their callbacks. */
package dev.twinbook.saga.bank;
