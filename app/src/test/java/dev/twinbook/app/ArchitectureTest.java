package dev.twinbook.app;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** Each module's package, and those that it may use. The order-saga module's package is saga. */
    private static final Map<String, List<String>> MAY_USE = Map.of(
            "schemas", List.of(),
            "client", List.of(),
            "sandbox", List.of(),
            "ledger", List.of("schemas"),
            "saga", List.of("schemas", "ledger"),
            "replication", List.of("schemas", "ledger"),
            "audit", List.of("schemas", "ledger", "replication"),
            "gateway", List.of("schemas", "ledger", "saga", "replication", "audit"),
            "app", List.of("schemas", "ledger", "saga", "replication", "audit", "gateway", "sandbox", "client"));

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

    private static String[] packages(Stream<String> modules) {
        return modules.map(module -> "dev.twinbook." + module + "..").toArray(String[]::new);
    }
}
