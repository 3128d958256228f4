package dev.twinbook.app;

import dev.twinbook.sandbox.ChildProcess;
import dev.twinbook.sandbox.ServerFolder;
import java.util.List;

/** Makes NAME.pem and NAME.key with openssl: the authorities "ca" and "stranger", and "own", which ca gives 127.0.0.1. */
final class Certificates {
    static final String RSA = "rsa:2048";
    static final String EC = "ec -pkeyopt ec_paramgen_curve:P-256";

    private Certificates() {}

    static void makeIn(ServerFolder folder, String keyType) {
        new ChildProcess(folder, "openssl")
                .run(List.of("sh", "-ec", """
                cd "$0"
                certify() { name=$1; shift; openssl req -x509 -newkey %s -nodes -days 2 -subj /CN=$name -keyout $name.key -out $name.pem "$@"; }
                certify ca
                certify stranger
                certify own -CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1
                """.formatted(keyType), folder.path().toString()));
    }
}
