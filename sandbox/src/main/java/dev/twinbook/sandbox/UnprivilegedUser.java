package dev.twinbook.sandbox;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** Runs a server that refuses root, such as PostgreSQL, as somebody else who can still reach its folder. */
public final class UnprivilegedUser {
    private static final int ROOT = 0;
    private static final int NOBODY = 65_534;

    private UnprivilegedUser() {}

    /** What goes before the command. Whichever way a folder was first used in, it stays with. */
    public static List<String> prefix(ServerFolder folder) {
        if (new UnixSystem().getUid() != ROOT) {
            return List.of();
        }
        try {
            if (Files.getAttribute(folder.path(), "unix:uid").equals(ROOT) && hasUserNamespaces()) {
                // Inside the user namespace the process is the user nobody; to the file system it is still the folder's
                // owner.
                return List.of("unshare", "-U");
            }
            // Containers often have no user namespaces. The user nobody then owns the folder, and keeps root's right to
            // reach it.
            Files.setAttribute(folder.path(), "unix:uid", NOBODY);
            Files.setAttribute(folder.resolve("password"), "unix:uid", NOBODY);
            return List.of(
                    "setpriv",
                    "--reuid=" + NOBODY,
                    "--regid=" + NOBODY,
                    "--clear-groups",
                    "--inh-caps=+dac_override",
                    "--ambient-caps=+dac_override");
        } catch (IOException e) {
            throw new SandboxException("cannot hand " + folder.path() + " to an ordinary user", e);
        }
    }

    private static boolean hasUserNamespaces() {
        try {
            return new ProcessBuilder("unshare", "-U", "true")
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    == 0;
        } catch (IOException notInstalled) {
            return false;
        }
    }
}
