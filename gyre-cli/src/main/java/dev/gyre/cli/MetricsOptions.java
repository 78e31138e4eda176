package dev.gyre.cli;

import dev.gyre.inspect.dashboard.Dashboard;
import dev.gyre.inspect.metrics.FlightEvents;
import dev.gyre.js.RuntimeBuilder;
import java.io.IOException;
import java.net.BindException;
import java.nio.file.Path;
import java.text.ParseException;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a run is watched. What these options start lasts as long as the process. */
final class MetricsOptions {
    private static final int USUAL_PORT = 9464;

    @Option(
            names = "--dashboard",
            description = "Serves a live page with the doctor's findings, and /metrics for Prometheus.")
    boolean hasFindings;

    @Option(
            names = "--metrics",
            description = "Serves the dashboard without findings, which is cheap enough to leave on.")
    boolean hasMetrics;

    @Option(
            names = "--dashboard-port",
            paramLabel = "PORT",
            description = "The dashboard's loopback port: " + USUAL_PORT + " if it is free. 0 is any.")
    private @Nullable Integer port;

    @Option(names = "--jfr", paramLabel = "OUT", description = "Writes a flight recording with the loop's events.")
    private @Nullable Path recordingFile;

    void refuseForWatch() {
        String why = "it reports on one run, for the life of the process";
        WatchOptions.refuseIf(hasFindings, "--dashboard", why);
        WatchOptions.refuseIf(hasMetrics, "--metrics", why);
        WatchOptions.refuseIf(port != null, "--dashboard-port", why);
        WatchOptions.refuseIf(recordingFile != null, "--jfr", why);
    }

    RuntimeBuilder applyTo(RuntimeBuilder builder, String title) throws IOException {
        if (hasFindings || hasMetrics) {
            Dashboard dashboard = serve(title);
            builder.beforeMain(hasFindings ? dashboard::diagnose : dashboard::measure);
            System.err.println("Dashboard: " + dashboard.uri() + " Prometheus: "
                    + dashboard.uri().resolve("metrics"));
        } else if (port != null) {
            throw new UsageException("--dashboard-port needs --dashboard or --metrics.");
        }
        if (recordingFile != null) {
            record(recordingFile);
            builder.beforeMain(FlightEvents::attach);
        }
        return builder;
    }

    private Dashboard serve(String title) throws IOException {
        if (port != null && (port < 0 || port > 65_535)) {
            throw new UsageException("--dashboard-port takes 0 to 65535, not " + port + ".");
        }
        try {
            return Dashboard.serve(title, port == null ? USUAL_PORT : port);
        } catch (BindException refused) {
            if (port != null) {
                throw new UsageException("--dashboard-port cannot listen on " + port + ": " + refused.getMessage()
                        + ". Give another port, or 0 for any free one.");
            }
            return Dashboard.serve(title, 0);
        }
    }

    private static void record(Path file) {
        try {
            Recording recording = new Recording(Configuration.getConfiguration("default"));
            // A recording is passed around, and these hold secrets.
            recording.disable("jdk.InitialEnvironmentVariable");
            recording.setDestination(file);
            recording.setDumpOnExit(true);
            recording.setMaxSize(250L << 20);
            recording.start();
        } catch (IOException | ParseException error) {
            throw new UsageException(
                    "--jfr cannot record to " + file + ": " + error + ". " + UsageException.GIVE_WRITABLE);
        }
    }
}
