package dev.twinbook.app.config;

/** @param continuous whether nodes audit and repair unasked */
public record AuditConfig(@Default("true") boolean continuous) {}
