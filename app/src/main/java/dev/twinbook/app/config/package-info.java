/** The configuration file, as records that check their own keys. */
package dev.twinbook.app.config;
