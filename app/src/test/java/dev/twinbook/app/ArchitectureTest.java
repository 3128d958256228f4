package dev.twinbook.app;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.twinbook.runtime.time.LedgerClock;
import dev.twinbook.runtime.time.MonotonicClock;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** Each module's package, and those that it may use. The order-saga module's package is saga. */
    private static final Map<String, List<String>> MAY_USE = Map.ofEntries(
            mayUse("schemas", ""),
            mayUse("runtime", ""),
            mayUse("client", ""),
            mayUse("sandbox", "runtime"),
            mayUse("ledger", "runtime schemas"),
            mayUse("saga", "runtime schemas ledger"),
            mayUse("replication", "runtime schemas ledger"),
            mayUse("projections", "runtime schemas ledger"),
            mayUse("audit", "runtime schemas ledger projections replication"),
            mayUse("finance", "runtime schemas ledger projections"),
            mayUse("risk", "runtime schemas ledger projections"),
            mayUse("gateway", "runtime schemas ledger saga replication projections"),
            mayUse("admin", "runtime schemas ledger saga replication projections audit finance risk gateway"),
            mayUse(
                    "app",
                    "runtime schemas ledger saga replication projections audit finance risk gateway admin sandbox client"));

    private static final Pattern TYPE_NAME = Pattern.compile("dev\\.twinbook[.a-z0-9]*\\.[A-Z]\\w*");

    private static final String[] PURE = {"dev.twinbook.ledger.rules..", "dev.twinbook.ledger.command.."};

    private static final Pattern IMPURE_TYPE = Pattern.compile("""
            (java\\.(io|net|sql|nio\\.file|nio\\.channels|util\\.concurrent|util\\.random)|javax\\.sql|org\\.slf4j\
            |org\\.rocksdb|org\\.postgresql|org\\.apache\\.kafka)\\..*\
            |java\\.lang\\.(Thread|Runtime|ProcessBuilder)|java\\.time\\.(Clock|InstantSource)\
            |java\\.util\\.(Random|SplittableRandom|Timer|Date|Calendar)|java\\.security\\.SecureRandom""");

    private static final Pattern IMPURE_CALL = Pattern.compile("""
            java\\.time\\..*\\.(now|systemDefault)|java\\.lang\\.System\\.(?!arraycopy).*|java\\.lang\\.Math\\.random\
            |java\\.util\\.UUID\\.randomUUID|.*\\.(parallel|parallelStream)""");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.twinbook");

    @Test
    void everyClassBelongsToAModule() {
        classes()
                .should()
                .resideInAnyPackage(packages(MAY_USE.keySet().stream()))
                .check(PRODUCT);
    }

    @Test
    void modulesUseOnlyThoseBelowThem() {
        MAY_USE.forEach((module, allowed) -> noClasses()
                .that()
                .resideInAnyPackage(packages(Stream.of(module)))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(
                        MAY_USE.keySet().stream().filter(other -> !other.equals(module) && !allowed.contains(other))))
                .allowEmptyShould(true)
                .check(PRODUCT));
    }

    @Test
    void onlyALightSandboxMovesTheClock() {
        noClasses()
                .that()
                .doNotHaveSimpleName("SandboxClock")
                .should()
                .callMethod(LedgerClock.class, "setLead", Duration.class)
                .check(PRODUCT);
    }

    /** By default a breaker stays open until the wall clock reaches a time, however far that clock is set back. */
    @Test
    void everyCircuitBreakerWaitsOnTheMonotonicClock() {
        classes()
                .that(describe(
                        "make a circuit breaker",
                        (JavaClass type) -> type.getMethodCallsFromSelf().stream()
                                .anyMatch(call -> call.getTargetOwner().isEquivalentTo(CircuitBreaker.class)
                                        && call.getName().startsWith("of"))))
                .should()
                .callMethod(CircuitBreakerConfig.Builder.class, "clock", Clock.class)
                .andShould()
                .accessField(MonotonicClock.class, "INSTANCE")
                .check(PRODUCT);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.twinbook.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void everyPackageSaysWhatItIsFor() {
        assertThat(PRODUCT.stream().map(JavaClass::getPackageName).distinct())
                .allSatisfy(name -> assertThat(sourceFolder(name).resolve("package-info.java"))
                        .isRegularFile());
    }

    /**
     * A type counts as used if a source file imports it, or if another public type has it in a public signature. The
     * client's API is for users, a program needs its main class, and a library constructs its plug-ins by name.
     */
    @Test
    void aPublicTypeIsUsedFromAnotherPackage() throws IOException {
        Set<String> imported = qualifiedNamesInSources();
        Set<JavaClass> inSignatures = PRODUCT.stream()
                .filter(ArchitectureTest::isPublic)
                .flatMap(type -> type.getMembers().stream()
                        .filter(ArchitectureTest::isPublic)
                        .flatMap(member -> member.getAllInvolvedRawTypes().stream())
                        .filter(involved -> !involved.equals(type)))
                .collect(Collectors.toSet());

        assertThat(PRODUCT.stream()
                        .filter(type -> type.isTopLevelClass() && isPublic(type) && !inSignatures.contains(type))
                        .filter(type -> !type.getPackageName().startsWith("dev.twinbook.client"))
                        .filter(type -> !type.isAssignableTo("io.debezium.processors.spi.PostProcessor"))
                        .filter(type -> !type.isAssignableTo("org.apache.kafka.common.security.auth.SslEngineFactory"))
                        .filter(type ->
                                type.tryGetMethod("main", String[].class).isEmpty())
                        .map(JavaClass::getName)
                        .filter(name -> !imported.contains(name)))
                .as("public types that only their own package uses")
                .isEmpty();
    }

    /** The sources also show what the class files here do not: inlined constants, tests, benchmarks and campaigns. */
    private static Set<String> qualifiedNamesInSources() throws IOException {
        Set<String> names = new HashSet<>();
        try (DirectoryStream<Path> modules =
                Files.newDirectoryStream(Path.of(".."), folder -> Files.isDirectory(folder.resolve("src")))) {
            for (Path module : modules) {
                for (File source : FileUtils.listFiles(module.resolve("src").toFile(), new String[] {"java"}, true)) {
                    TYPE_NAME
                            .matcher(Files.readString(source.toPath()))
                            .results()
                            .forEach(name -> names.add(name.group()));
                }
            }
        }
        return names;
    }

    private static boolean isPublic(HasModifiers typeOrMember) {
        return typeOrMember.getModifiers().contains(JavaModifier.PUBLIC);
    }

    /** The client shares no code with the server, so its names are its own. */
    @Test
    void noTwoClassesShareAName() {
        assertThat(PRODUCT.stream()
                        .filter(type ->
                                type.isTopLevelClass() && !type.getPackageName().equals("dev.twinbook.client"))
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void librariesAreUsedByTheirPublicPackages() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..impl..", "..internal..", "..internals..")
                .check(PRODUCT);
    }

    @Test
    void rulesHaveNoInputOutputThreadsOrClocks() {
        noClasses()
                .that()
                .resideInAnyPackage(PURE)
                .should()
                .dependOnClassesThat(describe(
                        "do I/O, run threads or tell the time",
                        type -> IMPURE_TYPE.matcher(type.getName()).matches()))
                .orShould()
                .accessTargetWhere(describe(
                        "the machine is asked",
                        (JavaAccess<?> access) -> IMPURE_CALL
                                .matcher(access.getTargetOwner().getName() + "." + access.getName())
                                .matches()))
                .check(PRODUCT);
    }

    private static Map.Entry<String, List<String>> mayUse(String module, String others) {
        return Map.entry(module, List.of(others.split(" ", -1)));
    }

    private static Path sourceFolder(String packageName) {
        String module = packageName.split("\\.", -1)[2].replace("saga", "order-saga");
        return Path.of("..", module, "src/main/java", packageName.replace('.', '/'));
    }

    private static String[] packages(Stream<String> modules) {
        return modules.map(module -> "dev.twinbook." + module + "..").toArray(String[]::new);
    }
}
