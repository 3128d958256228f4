package dev.twinbook.app.config;

/** @param continuous whether nodes audit and mend unasked */
public record AuditConfig(@Default("true") boolean continuous) {}
