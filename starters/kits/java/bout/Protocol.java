package bout;

import bout.Game.Action;
import bout.Game.Rules;
import bout.Game.View;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Talks to bout. You should not need to change this file.
 *
 * <p>It does without lambdas and + on strings, as the first use of either slows a JVM's start.
 */
public final class Protocol {
    private Protocol() {}

    /** Plays one match. Its class has a public constructor that takes a Setup. */
    public interface Player {
        /** Decides one step. null passes. The view is the player's to change or keep. */
        Action act(View view, Turn turn);

        default void end(Result result) {}
    }

    /** What a bot is told before its match. */
    public static final class Setup {
        public int seat;
        public final List<String> players = new ArrayList<>();
        public Rules rules;
        /** A step may take stepMs and what is in the bank, which starts at bankMs and gains incrementMs. */
        public long stepMs, bankMs, incrementMs;
        public int seed;
        /** It has been seeded with seed. */
        public Random random;

        Setup() {}
    }

    /** The standings, by seat. Rank 1 is the best. */
    public static final class Result {
        public final List<Double> scores = new ArrayList<>();
        public final List<Integer> ranks = new ArrayList<>();

        Result() {}
    }

    /** What comes with a view, and the means to log and to draw on the viewer's board. */
    public static final class Turn {
        public int step;
        /** Why orders in your previous action were ignored. */
        public final List<String> errors = new ArrayList<>();
        /** The most that this step may take. */
        public long timeMs;
        /** The CSS colour of what is drawn from now on, or null for your seat's. */
        public String color;

        private final List<Map<String, Object>> shapes = new ArrayList<>();

        Turn() {}

        /** Adds a line to this step's log, with spaces between the values. */
        public void log(Object... values) {
            List<String> texts = new ArrayList<>();
            for (Object value : values) texts.add(String.valueOf(value));
            System.out.println(String.join(" ", texts));
        }

        public void line(double x, double y, double x2, double y2) {
            draw("line", "x", x, "y", y, "x2", x2, "y2", y2);
        }

        public void circle(double x, double y, double radius) {
            draw("circle", "x", x, "y", y, "radius", radius);
        }

        public void cell(int x, int y) {
            draw("cell", "x", x, "y", y);
        }

        public void text(double x, double y, Object text) {
            draw("text", "x", x, "y", y, "text", String.valueOf(text));
        }

        private void draw(String type, Object... keysAndValues) {
            Map<String, Object> shape = new LinkedHashMap<>();
            shape.put("type", type);
            for (int i = 0; i < keysAndValues.length; i += 2) {
                Object value = keysAndValues[i + 1];
                // A NaN in a drawing must not cost the action.
                if (value instanceof Double && !Double.isFinite((Double) value)) return;
                shape.put((String) keysAndValues[i], value);
            }
            if (color != null) shape.put("color", color);
            shapes.add(shape);
        }
    }

    /** Plays matches until the input ends, each with a new player of this class. */
    public static void run(Class<? extends Player> playerClass) {
        // Only replies go to standard output. What the bot prints goes to the log.
        PrintStream log = new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
        System.setOut(log);
        System.setErr(log);
        try {
            serve(playerClass.getConstructor(Setup.class), new FileOutputStream(FileDescriptor.out));
        } catch (Throwable failure) {
            (failure instanceof InvocationTargetException ? failure.getCause() : failure).printStackTrace();
            System.exit(1);
        }
        // The bot's own threads must not keep the process alive.
        System.exit(0);
    }

    private static void serve(Constructor<? extends Player> newPlayer, OutputStream replies)
            throws IOException, ReflectiveOperationException {
        Reader in = new Reader(new FileInputStream(FileDescriptor.in));
        Player player = null;
        while (in.hasMore()) {
            Message message = new Message(in);
            Writer out = new Writer().open();
            if (message.type.equals("start")) {
                message.setup.random = new Random(message.setup.seed);
                player = newPlayer.newInstance(message.setup);
                out.key("ready").value(true).key("reusable").value(true);
            } else if (message.type.equals("step")) {
                out.key("step").value(message.turn.step).key("action").value(player.act(message.view, message.turn));
                if (!message.turn.shapes.isEmpty()) out.key("draw").value(message.turn.shapes);
            } else {
                if (message.type.equals("end")) player.end(message.result);
                continue;
            }
            System.out.flush();
            replies.write(out.close().text.append('\n').toString().getBytes(StandardCharsets.UTF_8));
        }
    }

    /** Any of bout's messages. */
    private static final class Message {
        final Setup setup = new Setup();
        final Turn turn = new Turn();
        final Result result = new Result();
        String type = "";
        View view;

        Message(Reader in) {
            readKeys(in);
        }

        private void readKeys(Reader in) {
            for (String key = in.firstKey(); key != null; key = in.nextKey()) {
                switch (key) {
                    case "type": type = in.name(); break;
                    case "step": turn.step = in.int32(); break;
                    case "view": view = View.readFrom(in); break;
                    case "errors": in.strings(turn.errors); break;
                    case "timeMs": turn.timeMs = in.int64(); break;
                    case "seat": setup.seat = in.int32(); break;
                    case "players": in.strings(setup.players); break;
                    case "rules": setup.rules = Rules.readFrom(in); break;
                    case "seed": setup.seed = in.int32(); break;
                    case "clock": case "result": readKeys(in); break;
                    case "stepMs": setup.stepMs = in.int64(); break;
                    case "bankMs": setup.bankMs = in.int64(); break;
                    case "incrementMs": setup.incrementMs = in.int64(); break;
                    case "scores":
                        for (boolean more = in.firstItem(); more; more = in.nextItem()) result.scores.add(in.real());
                        break;
                    case "ranks":
                        for (boolean more = in.firstItem(); more; more = in.nextItem()) result.ranks.add(in.int32());
                        break;
                    default: in.any();
                }
            }
        }
    }

    /** Gives the JSON of one of the game's types, or of maps, lists, arrays, strings and numbers. */
    public static String toJson(Object value) {
        return new Writer().value(value).text.toString();
    }

    /** What the game's types implement. */
    public interface Writable {
        void writeTo(Writer out);
    }

    /** Writes JSON. A NaN is written as it is, so that bout reports it. */
    public static final class Writer {
        private final StringBuilder text = new StringBuilder(256);

        Writer() {}

        Writer open() {
            text.append('{');
            return this;
        }

        Writer close() {
            text.append('}');
            return this;
        }

        Writer key(String key) {
            if (text.charAt(text.length() - 1) != '{') text.append(',');
            string(key);
            text.append(':');
            return this;
        }

        Writer value(Object value) {
            if (value instanceof Writable) {
                ((Writable) value).writeTo(this);
            } else if (value == null || value instanceof Number || value instanceof Boolean) {
                text.append(value);
            } else if (value instanceof Map) {
                open();
                for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                    key(String.valueOf(entry.getKey())).value(entry.getValue());
                }
                close();
            } else if (value instanceof Iterable) {
                text.append('[');
                for (Object item : (Iterable<?>) value) item(item);
                text.append(']');
            } else if (value.getClass().isArray()) {
                text.append('[');
                for (int i = 0; i < Array.getLength(value); i++) item(Array.get(value, i));
                text.append(']');
            } else {
                string(value.toString());
            }
            return this;
        }

        private void item(Object item) {
            if (text.charAt(text.length() - 1) != '[') text.append(',');
            value(item);
        }

        private void string(String value) {
            text.append('"');
            for (int i = 0; i < value.length(); i++) {
                char c = value.charAt(i);
                if (c == '"' || c == '\\') text.append('\\').append(c);
                else if (c < ' ') text.append("\\u00").append(c >> 4).append(Character.forDigit(c & 15, 16));
                else text.append(c);
            }
            text.append('"');
        }
    }

    /** Reads JSON from a stream, a line at a time. */
    static final class Reader {
        private final InputStream stream;
        private byte[] bytes = new byte[1 << 16];
        /** The next byte, the end of its line, and the end of what has been read. */
        private int at, lineEnd, filled;
        /** Keys and enums come again and again, so their strings are kept, by a hash. */
        private final String[] names = new String[2048];
        private final byte[][] nameBytes = new byte[names.length][];

        Reader(InputStream stream) {
            this.stream = stream;
        }

        /** Makes sure that the whole of the next line that is not blank has been read. */
        boolean hasMore() throws IOException {
            do {
                if (!readLine()) return false;
                while (at < lineEnd && bytes[at] <= ' ') at++;
            } while (at == lineEnd);
            return true;
        }

        private boolean readLine() throws IOException {
            at = lineEnd;
            for (int scanned = at; ; ) {
                while (scanned < filled) {
                    if (bytes[scanned++] == '\n') {
                        lineEnd = scanned;
                        return true;
                    }
                }
                System.arraycopy(bytes, at, bytes, 0, filled - at);
                scanned = filled -= at;
                at = 0;
                if (filled == bytes.length) bytes = Arrays.copyOf(bytes, 2 * filled);
                int count = stream.read(bytes, filled, bytes.length - filled);
                if (count < 0) return false;
                filled += count;
            }
        }

        private RuntimeException expected(String what) {
            String near = new String(bytes, at, Math.max(0, Math.min(40, lineEnd - at)), StandardCharsets.UTF_8);
            return new IllegalStateException(String.format(
                    "cannot read bout's message: expected %s at '%s'; was this bot written for another game?", what, near.trim()));
        }

        private byte peek() {
            while (at < lineEnd - 1 && bytes[at] <= ' ') at++;
            return bytes[at];
        }

        private boolean skip(char c) {
            if (bytes[at] != c && peek() != c) return false;
            at++;
            return true;
        }

        private void expect(char c) {
            if (!skip(c)) throw expected(String.valueOf(c));
        }

        boolean skipNull() {
            if (peek() != 'n') return false;
            at += "null".length();
            return true;
        }

        boolean firstItem() {
            expect('[');
            return !skip(']');
        }

        boolean nextItem() {
            if (skip(',')) return true;
            expect(']');
            return false;
        }

        /** Gives an object's first key, or null if it has none. */
        String firstEntry() {
            expect('{');
            return skip('}') ? null : entry();
        }

        String nextEntry() {
            if (skip(',')) return entry();
            expect('}');
            return null;
        }

        private String entry() {
            String key = name();
            expect(':');
            return key;
        }

        /** Like firstEntry, but a key whose value is null is absent. */
        String firstKey() {
            String key = firstEntry();
            return key != null && skipNull() ? nextKey() : key;
        }

        String nextKey() {
            String key = nextEntry();
            while (key != null && skipNull()) key = nextEntry();
            return key;
        }

        /** Reads a string that is likely to have been read before. */
        String name() {
            expect('"');
            int start = at, end = at, hash = 0;
            for (byte b; (b = bytes[end]) != '"'; end++) {
                if (b == '\\' || b == '\n') {
                    at--;
                    return string();
                }
                hash = 31 * hash + b;
            }
            at = end + 1;
            int slot = (hash ^ hash >>> 11) & (names.length - 1);
            byte[] known = nameBytes[slot];
            boolean same = known != null && known.length == end - start;
            for (int i = 0; same && i < known.length; i++) same = known[i] == bytes[start + i];
            if (!same) {
                nameBytes[slot] = Arrays.copyOfRange(bytes, start, end);
                names[slot] = utf8(start, end);
            }
            return names[slot];
        }

        private String utf8(int start, int end) {
            return new String(bytes, start, end - start, StandardCharsets.UTF_8);
        }

        String string() {
            expect('"');
            StringBuilder unescaped = null;
            for (int start = at; ; ) {
                byte b = bytes[at++];
                if (b == '"') return unescaped == null ? utf8(start, at - 1) : unescaped.append(utf8(start, at - 1)).toString();
                if (b == '\n') throw expected("the end of a string");
                if (b != '\\') continue;
                if (unescaped == null) unescaped = new StringBuilder();
                unescaped.append(utf8(start, at - 1));
                char escape = (char) bytes[at++];
                if (escape == 'u') {
                    unescaped.append((char) Integer.parseInt(utf8(at, at + 4), 16));
                    at += 4;
                } else {
                    int control = "bfnrt".indexOf(escape);
                    unescaped.append(control < 0 ? escape : "\b\f\n\r\t".charAt(control));
                }
                start = at;
            }
        }

        void strings(List<String> into) {
            for (boolean more = firstItem(); more; more = nextItem()) into.add(string());
        }

        boolean bool() {
            byte first = peek();
            if (first != 't' && first != 'f') throw expected("true or false");
            at += first == 't' ? "true".length() : "false".length();
            return first == 't';
        }

        /** A number that is too large is read as the largest int. */
        int int32() {
            return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, int64()));
        }

        long int64() {
            boolean negative = peek() == '-';
            int first = negative ? at + 1 : at, end = first;
            long value = 0;
            for (byte b; (b = bytes[end]) >= '0' && b <= '9'; end++) value = 10 * value + (b - '0');
            if (end == first || isOfNumber(bytes[end])) return (long) real();
            at = end;
            return negative ? -value : value;
        }

        BigInteger bigInteger() {
            return new BigInteger(number());
        }

        double real() {
            boolean negative = peek() == '-';
            int first = negative ? at + 1 : at, end = first;
            long digits = 0;
            double scale = 0;
            for (byte b; (b = bytes[end]) >= '0' && b <= '9' || b == '.'; end++) {
                scale = b == '.' ? 1 : 10 * scale;
                if (b != '.') digits = 10 * digits + (b - '0');
            }
            // Where a double holds both the digits and the scale exactly, their quotient is rounded correctly.
            if (end == first || end - first > 18 || digits > 1L << 53 || isOfNumber(bytes[end])) {
                return Double.parseDouble(number());
            }
            at = end;
            double value = scale == 0 ? digits : digits / scale;
            return negative ? -value : value;
        }

        private static boolean isOfNumber(byte b) {
            return b >= '0' && b <= '9' || b == '.' || b == 'e' || b == 'E' || b == '-' || b == '+';
        }

        private String number() {
            peek();
            int start = at;
            while (isOfNumber(bytes[at])) at++;
            if (at == start) throw expected("a number");
            return utf8(start, at);
        }

        /** Reads a Map, List, String, Long, BigInteger, Double, Boolean or null. */
        Object any() {
            switch (peek()) {
                case '{':
                    Map<String, Object> entries = new LinkedHashMap<>();
                    for (String key = firstEntry(); key != null; key = nextEntry()) entries.put(key, any());
                    return entries;
                case '[':
                    List<Object> items = new ArrayList<>();
                    for (boolean more = firstItem(); more; more = nextItem()) items.add(any());
                    return items;
                case '"':
                    return string();
                case 't':
                case 'f':
                    return bool();
                default:
                    if (skipNull()) return null;
                    String number = number();
                    if (number.contains(".") || number.contains("e") || number.contains("E")) return Double.valueOf(number);
                    BigInteger whole = new BigInteger(number);
                    return whole.bitLength() < Long.SIZE ? (Object) whole.longValue() : whole;
            }
        }
    }
}
