package example;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * The packaged application, in a heap of 512 MB, started and called as in examples/plugin-service/README.md. Its log is
 * kept in target/service.log.
 */
class NoisyNeighboursIT {
    private static final boolean COMPILES = Runtime.version().feature() == 25;
    private static final int HEALTHY_CALLS = 10_000;
    private static final int CLIENTS = 8;
    private static final int MILESTONES = 20;

    /** A tenant's rules, and a pattern for the reason that a call to them is given. */
    private record Runaway(String name, String body, String reason) {}

    // The limit on CPU time may come first for those that never pause.
    private static final List<Runaway> RUNAWAYS = List.of(
            new Runaway("hog", "for (const all = []; ; ) all.push(new Array(10_000).fill(0.5));", "heap|CPU"),
            new Runaway("hoarder", "for (const all = []; ; await pause()) all.push(new Uint8Array(400_000));", "heap"),
            new Runaway("spinner", "for (;;);", "CPU"),
            new Runaway("recurser", "const down = () => down() + 1; down();", "RangeError|CPU"),
            new Runaway("flooder", "for (;;) setInterval(() => {}, 1);", "timers|CPU"));

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CompletionService<Void> work = new ExecutorCompletionService<>(threads);
    private final AtomicInteger healthyCalls = new AtomicInteger();
    private final AtomicInteger troubles = new AtomicInteger(RUNAWAYS.size() + 1);
    private final List<CompletableFuture<Void>> milestones =
            Stream.generate(CompletableFuture<Void>::new).limit(MILESTONES).toList();
    private PackagedService service;

    @BeforeEach
    void start(@TempDir Path scratch) throws Exception {
        service = new PackagedService(scratch, COMPILES);
    }

    @AfterEach
    void stop() throws Exception {
        threads.shutdownNow();
        service.close();
    }

    @Test
    @Timeout(value = 900, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aHealthyTenantsCallsAllSucceedWhileOthersRunAway() throws Exception {
        assertThat(service.get("/actuator/health").body()).contains("\"compiling\":" + COMPILES);
        deploy("healthy", charging(450));
        for (Runaway runaway : RUNAWAYS) {
            deploy(runaway.name(), runaway.body());
        }

        RUNAWAYS.forEach(runaway -> repeat(3, () -> provoke(runaway)));
        AtomicInteger version = new AtomicInteger();
        repeat(MILESTONES, () -> reload(version.incrementAndGet()));
        for (int client = 0; client < CLIENTS; client++) {
            work.submit(this::callHealthyTenant);
        }
        for (int running = RUNAWAYS.size() + 1 + CLIENTS; running > 0; running--) {
            work.take().get();
        }

        System.out.println("Healthy calls: " + healthyCalls);
        assertThat(restartsOf("healthy")).isZero();
        for (String ended : List.of("hog", "hoarder", "spinner", "flooder")) {
            assertThat(restartsOf(ended)).as(ended).isPositive();
        }
        assertThat(service.send("POST", "/tenants/healthy/receipt", "application/json", order(2))
                        .body())
                .contains("Tea: 9.00");
        assertThat(service.get("/actuator/health/readiness").body()).contains("UP");
        assertThat(service.stop()).contains("Graceful shutdown complete").doesNotContain("Java heap space");
    }

    /** Spreads the rounds over the healthy calls, so that the test's work does not grow on a busy machine. */
    private void repeat(int rounds, Callable<?> round) {
        work.submit(() -> {
            for (int done = 0; done < rounds; done++) {
                milestones.get(done * MILESTONES / rounds).get();
                round.call();
            }
            troubles.decrementAndGet();
            return null;
        });
    }

    /** Until the calls are all made, and each kind of trouble has come to its end. */
    private Void callHealthyTenant() throws Exception {
        while (healthyCalls.get() < HEALTHY_CALLS || troubles.get() > 0) {
            int quantity = healthyCalls.incrementAndGet();
            if (quantity <= HEALTHY_CALLS) {
                milestones.get((quantity - 1) * MILESTONES / HEALTHY_CALLS).complete(null);
            }
            assertThat(quote("healthy", quantity).body()).isEqualTo(quoteOf(450 * quantity));
        }
        return null;
    }

    private Void provoke(Runaway runaway) throws Exception {
        HttpResponse<String> reply = quote(runaway.name(), 1);
        System.out.println("After " + healthyCalls + " healthy calls, " + runaway.name() + ": " + reply.body());
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(422);
        assertThat(reply.body()).containsPattern(runaway.reason());
        return null;
    }

    /** The healthy tenant is reloaded under its own calls too. */
    private Void reload(int version) throws Exception {
        deploy("restless", charging(version));
        assertThat(quote("restless", 1).body()).isEqualTo(quoteOf(version));
        deploy("healthy", "/* Version " + version + " */ " + charging(450));
        return null;
    }

    private static String charging(int cents) {
        return "return { cents: " + cents + " * order.quantity, validUntil: order.date };";
    }

    private static String order(int quantity) {
        return "{\"item\":\"Tea\",\"quantity\":" + quantity + ",\"date\":\"2030-01-31\",\"card\":\"4111\"}";
    }

    private static String quoteOf(int cents) {
        return "{\"cents\":" + cents + ",\"validUntil\":\"2030-01-31\"}";
    }

    private void deploy(String tenant, String body) throws Exception {
        String rules = "import { setImmediate as pause } from 'node:timers/promises';"
                + "export async function quote(order) {" + body + "}";
        HttpResponse<String> reply = service.send("PUT", "/tenants/" + tenant, "text/javascript", rules);
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
    }

    private HttpResponse<String> quote(String tenant, int quantity) throws Exception {
        return service.send("POST", "/tenants/" + tenant + "/quote", "application/json", order(quantity));
    }

    private double restartsOf(String tenant) throws Exception {
        String meter = service.get("/actuator/metrics/gyre.pool.restarts?tag=pool:tenant-" + tenant)
                .body();
        return Double.parseDouble(meter.replaceAll(".*\"value\":([\\d.]+).*", "$1"));
    }
}
