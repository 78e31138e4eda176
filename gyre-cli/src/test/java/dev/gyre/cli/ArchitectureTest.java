package dev.gyre.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses GYRE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.gyre");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(GYRE);
    }

    @Test
    void onlyTheEnginePackageKnowsGraal() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.gyre.js.engine..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("com.oracle..", "org.graalvm..")
                .check(GYRE);
    }

    @Test
    void coreAndInspectKnowNeitherIoNorScripts() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.gyre.io..", "dev.gyre.js..", "dev.gyre.junit..", "dev.gyre.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.gyre.io..", "dev.gyre.js..", "dev.gyre.cli..", "io.netty..")
                .check(GYRE);
    }

    @Test
    void ioKnowsNoScripts() {
        noClasses()
                .that()
                .resideInAPackage("dev.gyre.io..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.gyre.js..", "dev.gyre.cli..")
                .check(GYRE);
    }
}
