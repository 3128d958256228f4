package dev.twinbook.client;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param next the cursor of the next page, to give as the filter {@code cursor}; null at the end */
public record Page<T>(List<T> items, @Nullable String next) {}
