package dev.twinbook.app.config;

import dev.twinbook.saga.notify.Network;
import java.util.List;

/** @param allowedNetworks what merchants' endpoints may be in, beyond the public internet */
public record NotificationsConfig(List<Network> allowedNetworks) {}
