package dev.gyre.inspect.trace;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.gyre.inspect.page.Page;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The page, whose data is the recording and its story. */
final class HtmlFormat {
    /** A long run repeats a few notes many times, so the page gets each once. */
    record Note(
            String label,
            String title,
            @Nullable Integer site,
            @Nullable Integer entered,
            @Nullable String why,
            @Nullable String race) {}

    record Data(
            Recording trace,
            List<String> setting,
            String ending,
            List<String> gaps,
            List<String> functions,
            List<Note> notes,
            int[] noteOf) {}

    private HtmlFormat() {}

    static String of(Story story) throws JsonProcessingException {
        Map<Note, Integer> notes = new LinkedHashMap<>();
        int[] noteOf = story.notes.stream()
                .map(note -> new Note(note.label, note.title, note.site, note.entered, note.why, note.race))
                .mapToInt(note -> notes.computeIfAbsent(note, unused -> notes.size()))
                .toArray();
        Data data = new Data(
                story.recording,
                story.setting(),
                story.ending(),
                story.gaps(),
                story.recording.sites().stream().map(Story::functionName).toList(),
                List.copyOf(notes.keySet()),
                noteOf);
        return new Page(HtmlFormat.class, story.recording.program().name() + " - gyre trace")
                .style("trace.css")
                .body("trace.html")
                .data(JsonFormat.MAPPER.writeValueAsString(data))
                .modules("dom.js", "run.js", "syntax.js", "source.js", "panels.js", "timeline.js", "main.js")
                .html();
    }
}
