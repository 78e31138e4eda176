package dev.gyre.inspect.trace;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;

/** The stored format. */
final class JsonFormat {
    static final ObjectMapper MAPPER = JsonMapper.builder()
            .visibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.NON_PRIVATE)
            .visibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            // A version may gain fields.
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
            .build();

    private JsonFormat() {}

    static void write(Recording recording, Writer out) throws IOException {
        MAPPER.writeValue(out, recording);
        out.write('\n');
    }

    static Recording read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new IOException("There is no file at " + file + ".");
        }
        checkKind(file);
        try {
            Recording recording = MAPPER.readValue(file.toFile(), Recording.class);
            Soundness.check(recording);
            return recording;
        } catch (JsonProcessingException error) {
            throw new IOException(file + describe(error, Files.size(file)), error);
        } catch (Soundness.Flaw flaw) {
            throw new IOException(file + " is damaged: " + flaw.getMessage() + ".", flaw);
        }
    }

    /** Reads no further than it must, which in a file as Gyre writes it is two fields. */
    private static void checkKind(Path file) throws IOException {
        boolean isTrace = false;
        String version = null;
        try (JsonParser json = MAPPER.createParser(file.toFile())) {
            boolean isObject = json.nextToken() == JsonToken.START_OBJECT;
            while (isObject && (!isTrace || version == null) && json.nextToken() == JsonToken.FIELD_NAME) {
                String field = json.currentName();
                json.nextToken();
                isTrace |= field.equals("format") && Recording.FORMAT.equals(json.getValueAsString());
                version = field.equals("version") ? json.getText() : version;
                json.skipChildren();
            }
        } catch (JsonProcessingException notJson) {
            if (isTrace) {
                throw new IOException(file + describe(notJson, Files.size(file)), notJson);
            }
        } catch (CharConversionException notText) {
            isTrace = false;
        }
        if (!isTrace) {
            throw new IOException(file + " is not a Gyre trace. Only the json format can be read again.");
        }
        if (!String.valueOf(Recording.VERSION).equals(version)) {
            throw new IOException(file + " is a trace of " + (version == null ? "no version" : "version " + version)
                    + ", and this Gyre reads version " + Recording.VERSION + ".");
        }
    }

    private static String describe(JsonProcessingException error, long size) {
        JsonProcessingException first = error.getCause() instanceof JsonParseException syntax ? syntax : error;
        // A word that was cut is reported at its start.
        if (first instanceof JsonParseException
                && (first.getOriginalMessage().contains("end-of-input")
                        || first.getLocation().getByteOffset() + "false".length() >= size)) {
            return " is cut short: it ends after " + size + " bytes, in the middle of the trace.";
        }
        if (error instanceof JsonMappingException mapping) {
            return " is damaged: a bad value at "
                    + mapping.getPath().stream()
                            .map(part -> part.getIndex() < 0 ? "." + part.getFieldName() : "[" + part.getIndex() + "]")
                            .collect(Collectors.joining("", "$", "."));
        }
        return " is damaged: " + error.getOriginalMessage() + ".";
    }
}
