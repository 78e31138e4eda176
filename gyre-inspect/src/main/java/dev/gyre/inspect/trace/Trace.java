package dev.gyre.inspect.trace;

import dev.gyre.inspect.trace.Recording.Ending;
import dev.gyre.inspect.trace.Recording.Program;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a {@link Recorder} saw. It does not change. Writing it flushes the stream and leaves it open. */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know Javadoc's hidden tag.
public final class Trace {
    private static final int TABLE_COLUMNS = 80;

    final Recording recording;

    Trace(Recording recording) {
        this.recording = recording;
    }

    /**
     * Opens a file in the {@link TraceFormat#JSON} format.
     *
     * @throws IOException whose message says so, if the file is cut short, damaged, or of another kind or version
     */
    public static Trace read(Path file) throws IOException {
        return new Trace(JsonFormat.read(file));
    }

    /**
     * With what only the command line knows. The module kind counts unless the run has shown another.
     *
     * @hidden
     */
    public Trace of(String name, String moduleKind, @Nullable String seed) {
        Program was = recording.program();
        String kind = Objects.requireNonNullElse(was.moduleKind(), moduleKind);
        return new Trace(recording.with(new Program(name, was.profile(), kind, seed, was.ending(), was.status())));
    }

    /**
     * With the status that the program ended with.
     *
     * @hidden
     */
    public Trace exited(int status) {
        return new Trace(recording.with(recording.program().ended(Ending.FINISHED, status)));
    }

    /**
     * With a note that the program was ended from outside.
     *
     * @hidden
     */
    public Trace interrupted() {
        return new Trace(recording.with(recording.program().ended(Ending.INTERRUPTED, null)));
    }

    /** Writes UTF-8 text. A table is 80 columns wide. */
    public void write(TraceFormat format, OutputStream out) throws IOException {
        Writer text = writerOf(out);
        switch (format) {
            case TABLE -> new StepTable(new Story(recording), TABLE_COLUMNS, false, text).write();
            case HTML -> text.write(HtmlFormat.of(new Story(recording)));
            case PERFETTO -> PerfettoFormat.write(new Story(recording), text);
            case JSON -> JsonFormat.write(recording, text);
        }
        text.flush();
    }

    /** Writes the table for a terminal of this width, with or without escapes for bold and colour. */
    public void writeTable(int columns, boolean hasColour, OutputStream out) throws IOException {
        Writer text = writerOf(out);
        new StepTable(new Story(recording), columns, hasColour, text).write();
        text.flush();
    }

    private static Writer writerOf(OutputStream out) {
        return new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
    }
}
