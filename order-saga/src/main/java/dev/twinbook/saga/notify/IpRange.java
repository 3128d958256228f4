package dev.twinbook.saga.notify;

import io.netty.util.NetUtil;
import java.math.BigInteger;

/** A range of IP addresses. Reading one never looks up a name. */
public record IpRange(BigInteger first, int addressBits, int prefixBits) {
    /** @param text an address, alone or with a prefix length: {@code 10.1.0.0/16} */
    public static IpRange parse(String text) {
        String[] parts = text.split("/", 2);
        byte[] address = NetUtil.createByteArrayFromIpAddressString(parts[0]);
        if (address != null && (parts.length == 1 || parts[1].matches("\\d{1,3}"))) {
            int bits = address.length * Byte.SIZE;
            int prefix = parts.length == 1 ? bits : Integer.parseInt(parts[1]);
            if (prefix <= bits) {
                return new IpRange(new BigInteger(1, address), bits, prefix);
            }
        }
        throw new IllegalArgumentException("must be an IP address, or a network such as 10.1.0.0/16");
    }

    public boolean contains(byte[] address) {
        return address.length * Byte.SIZE == addressBits
                && new BigInteger(1, address).xor(first).bitLength() <= addressBits - prefixBits;
    }
}
