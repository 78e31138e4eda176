package dev.gyre.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives each test a loop of its own on virtual time. The test, and its {@code @BeforeEach} and {@code @AfterEach}
 * methods, may take a {@link TestLoop}, its {@code EventLoop} and its {@code JsRuntime} as parameters. The test fails on
 * an uncaught error, an unhandled rejection, or a referenced timer that is left waiting.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@ExtendWith(LoopExtension.class)
public @interface VirtualTime {}
