package dev.twinbook.app.config;

import dev.twinbook.saga.notify.IpRange;
import java.util.List;

/** @param allowedNetworks what merchants' endpoints may be in, beyond the public internet */
public record NotificationsConfig(List<IpRange> allowedNetworks) {}
