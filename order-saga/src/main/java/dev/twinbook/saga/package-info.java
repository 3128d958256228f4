/** Finishes the steps that wait on another Set or on a bank. */
package dev.twinbook.saga;
