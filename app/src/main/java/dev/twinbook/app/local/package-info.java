/** A sandbox: a whole deployment on loopback, kept in one folder. */
package dev.twinbook.app.local;
