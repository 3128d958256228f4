package dev.twinbook.client;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.math.BigInteger;

/** The sums of some accounts in one currency, in minor units. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Balance(String currency, BigInteger balance, BigInteger held, long accounts) {}
