/** A simulated bank that misbehaves when told to. */
package dev.twinbook.sandbox.bank;
