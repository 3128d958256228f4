/** Reads commands from JSON, and writes replies and other answers as JSON. */
package dev.twinbook.schemas.json;
