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
        /** Each value is a Long, a Double, a Boolean or a String. */
        public final Map<String, Object> params = new LinkedHashMap<>();

        Setup() {}

        /** Gives a parameter's value from bout.toml, --param or the tuner, or else the fallback. */
        public int param(String name, int fallback) {
            return ((Number) params.getOrDefault(name, fallback)).intValue();
        }

        public double param(String name, double fallback) {
            return ((Number) params.getOrDefault(name, fallback)).doubleValue();
        }

        public boolean param(String name, boolean fallback) {
            return (Boolean) params.getOrDefault(name, fallback);
        }

        public String param(String name, String fallback) {
            return (String) params.getOrDefault(name, fallback);
        }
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
        private final Map<String, Double> metrics = new LinkedHashMap<>();

        Turn() {}

        /** Adds a line to this step's log, with spaces between the values. */
        public void log(Object... values) {
            List<String> texts = new ArrayList<>();
            for (Object value : values) texts.add(String.valueOf(value));
            System.out.println(String.join(" ", texts));
        }

        /** Records a number for this step, which the viewer charts and stats averages. */
        public void metric(String name, double value) {
            metrics.put(name, Double.isFinite(value) ? value : null);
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
            Message message = new Message();
            message.read(in);
            if (message.type == Message.START) {
                message.setup.random = new Random(message.setup.seed);
                player = newPlayer.newInstance(message.setup);
                send("{\"ready\":true,\"reusable\":true}\n", replies);
            } else if (message.type == Message.STEP) {
                Writer out = new Writer();
                out.text.append("{\"step\":").append(message.turn.step).append(",\"action\":");
                out.value(player.act(message.view, message.turn));
                if (!message.turn.shapes.isEmpty()) out.key("draw").value(message.turn.shapes);
                if (!message.turn.metrics.isEmpty()) out.key("metrics").value(message.turn.metrics);
                send(out.text.append("}\n").toString(), replies);
            } else if (message.type == Message.END) {
                player.end(message.result);
            }
        }
    }

    private static void send(String reply, OutputStream replies) throws IOException {
        System.out.flush();
        replies.write(reply.getBytes(StandardCharsets.UTF_8));
    }

    private static void checkGame(String given) {
        if (given.equals(Game.NAME)) return;
        System.err.printf("This bot was written for %s, but was given a match of %s. "
                + "Start one for %2$s with: @PROGRAM@ new %2$s FOLDER --lang java%n", Game.NAME, given);
        System.exit(1);
    }

    /** Any of bout's messages. */
    private static final class Message {
        static final int STEP = 0, START = 1, END = 2;
        static final byte[][] TYPES = Reader.names("step", "start", "end");
        /** A step's keys come first, in bout's order. */
        static final String[] NAMES = {
            "type", "id", "step", "view", "errors", "timeMs", "game", "seat", "players", "rules", "seed",
            "clock", "result", "stepMs", "bankMs", "incrementMs", "scores", "ranks", "params",
        };
        static final byte[][] KEYS = Reader.names(NAMES);

        final Turn turn = new Turn();
        int type = Reader.NONE;
        View view;
        Setup setup;
        Result result;

        void read(Reader in) {
            for (int key = Reader.NONE; (key = in.nextKey(KEYS, key)) != Reader.NONE; ) {
                switch (key) {
                    case 0: type = in.choice(TYPES); break;
                    case 1: in.string(); break;
                    case 2: turn.step = in.int32(); break;
                    case 3: view = View.readFrom(in); break;
                    case 4: in.strings(turn.errors); break;
                    case 5: turn.timeMs = in.int64(); break;
                    default: readRare(in, NAMES[key]);
                }
            }
        }

        /** Reads a key that no step has. */
        private void readRare(Reader in, String key) {
            if (setup == null) {
                setup = new Setup();
                result = new Result();
            }
            switch (key) {
                case "game": checkGame(in.string()); break;
                case "seat": setup.seat = in.int32(); break;
                case "players": in.strings(setup.players); break;
                case "rules": setup.rules = Rules.readFrom(in); break;
                case "seed": setup.seed = in.int32(); break;
                case "params":
                    for (boolean more = in.opens('{', '}'); more; more = in.continues('}')) setup.params.put(in.key(), in.any());
                    break;
                case "stepMs": setup.stepMs = in.int64(); break;
                case "bankMs": setup.bankMs = in.int64(); break;
                case "incrementMs": setup.incrementMs = in.int64(); break;
                case "scores":
                    for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) result.scores.add(in.real());
                    break;
                case "ranks":
                    for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) result.ranks.add(in.int32());
                    break;
                case "clock": case "result": read(in); break;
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
            char[] chars = value.toCharArray();
            int written = 0;
            text.append('"');
            for (int i = 0; i < chars.length; i++) {
                char c = chars[i];
                if (c >= ' ' && c != '"' && c != '\\') continue;
                text.append(value, written, i).append('\\');
                if (c < ' ') text.append("u00").append(c >> 4).append(Character.forDigit(c & 15, 16));
                else text.append(c);
                written = i + 1;
            }
            text.append(value.substring(written)).append('"');
        }
    }

    /**
     * Reads JSON from a stream, a line at a time. A match is over before the JIT has done much, so the
     * usual cases take few calls, and none into the JDK.
     */
    static final class Reader {
        /** The place of a name that is not in its list. */
        static final int NONE = -1;
        private static final long[] POWERS_OF_FIVE = new long[19];

        static {
            POWERS_OF_FIVE[0] = 1;
            for (int i = 1; i < POWERS_OF_FIVE.length; i++) POWERS_OF_FIVE[i] = 5 * POWERS_OF_FIVE[i - 1];
        }

        private final InputStream stream;
        private byte[] bytes = new byte[1 << 16];
        /** The next byte, the end of the last whole line, and the end of what has been read. */
        private int at, linesEnd, filled;

        Reader(InputStream stream) {
            this.stream = stream;
        }

        /** Prepares an object's keys, or an enum's choices: each as JSON, and then a zero byte, which JSON never has. */
        static byte[][] names(String... texts) {
            byte[][] names = new byte[texts.length][];
            for (int i = 0; i < texts.length; i++) names[i] = toJson(texts[i]).concat("\0").getBytes(StandardCharsets.UTF_8);
            return names;
        }

        /** Makes sure that the whole of the next line that is not blank has been read. */
        boolean hasMore() throws IOException {
            for (; ; ) {
                while (at < linesEnd) {
                    if (bytes[at] > ' ') return true;
                    at++;
                }
                System.arraycopy(bytes, at, bytes, 0, filled -= at);
                at = linesEnd = 0;
                if (filled == bytes.length) bytes = Arrays.copyOf(bytes, 2 * filled);
                int count = stream.read(bytes, filled, bytes.length - filled);
                if (count < 0) return false;
                for (int end = filled + count; end > filled && linesEnd == 0; end--) {
                    if (bytes[end - 1] == '\n') linesEnd = end;
                }
                filled += count;
            }
        }

        private RuntimeException expected(String what) {
            String near = new String(bytes, at, Math.max(0, Math.min(40, linesEnd - at)), StandardCharsets.UTF_8);
            return new IllegalStateException(String.format(
                    "cannot read bout's message: expected %s at '%s'; was this bot written for another version of the game?", what, near.trim()));
        }

        private byte peek() {
            while (at < linesEnd - 1 && bytes[at] <= ' ') at++;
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

        /** Consumes an opening bracket, and says whether anything is within. */
        boolean opens(char open, char close) {
            expect(open);
            return !skip(close);
        }

        /** Consumes a comma, or else the closing bracket. */
        boolean continues(char close) {
            if (skip(',')) return true;
            expect(close);
            return false;
        }

        /** Reads a key of a map. */
        String key() {
            String key = string();
            expect(':');
            return key;
        }

        /**
         * Moves to the value of an object's next key, and gives that key's place in keys, or NONE at the
         * object's end. previous is NONE at its start. Unknown keys and nulls are passed over.
         */
        int nextKey(byte[][] keys, int previous) {
            // bout writes the keys in their order, with no spaces.
            int start = at;
            byte separator = bytes[at++];
            if (separator == (previous == NONE ? '{' : ',')) {
                int key = match(keys, previous + 1);
                if (key != NONE && bytes[at++] == ':' && bytes[at] > ' ' && bytes[at] != 'n') return key;
            } else if (separator == '}' && previous != NONE) {
                return NONE;
            }
            at = start;
            return nextKeyInAnyForm(keys, previous == NONE);
        }

        private int nextKeyInAnyForm(byte[][] keys, boolean first) {
            if (first ? !opens('{', '}') : !continues('}')) return NONE;
            do {
                int key = choice(keys);
                expect(':');
                if (key == NONE) any();
                else if (!skipNull()) return key;
            } while (continues('}'));
            return NONE;
        }

        /** Reads a string, and gives its place in names, or NONE. */
        int choice(byte[][] names) {
            int place = match(names, 0);
            if (place != NONE) return place;
            byte[] spelling = names(string())[0];
            place = names.length - 1;
            while (place != NONE && !Arrays.equals(names[place], spelling)) place--;
            return place;
        }

        /** Reads one of the names from first on, if it comes next, byte for byte. */
        private int match(byte[][] names, int first) {
            byte[] text = bytes;
            for (int place = first, start = at; place < names.length; place++) {
                byte[] name = names[place];
                int length = 0;
                while (name[length] == text[start + length]) length++;
                if (name[length] == 0) {
                    at += length;
                    return place;
                }
            }
            return NONE;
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
            for (boolean more = opens('[', ']'); more; more = continues(']')) into.add(string());
        }

        boolean bool() {
            byte first = peek();
            if (first != 't' && first != 'f') throw expected("true or false");
            at += first == 't' ? "true".length() : "false".length();
            return first == 't';
        }

        /** A number that is too large is read as the largest int. */
        int int32() {
            long value = int64();
            return value == (int) value ? (int) value : value < 0 ? Integer.MIN_VALUE : Integer.MAX_VALUE;
        }

        long int64() {
            byte[] text = bytes;
            int end = at;
            long value = 0;
            for (char digit; (digit = (char) (text[end] - '0')) <= 9; end++) value = 10 * value + digit;
            if (end == at || text[end] != ',' && isOfNumber(text[end])) return int64InAnyForm();
            at = end;
            return value;
        }

        private long int64InAnyForm() {
            String number = number();
            return isWhole(number) ? Long.parseLong(number) : (long) Double.parseDouble(number);
        }

        BigInteger bigInteger() {
            return new BigInteger(number());
        }

        /**
         * Gives what Double.parseDouble would, which is slow for the 17 digits that most numbers have. In
         * smaller parts, the JIT would spend its time on a copy of this for every field.
         */
        double real() {
            byte[] text = bytes;
            boolean negative = text[at] == '-';
            int first = negative ? at + 1 : at, end = first, places = 0;
            long digits = 0;
            for (char digit; (digit = (char) (text[end] - '0')) <= 9; end++) digits = 10 * digits + digit;
            if (text[end] == '.') {
                for (char digit; (digit = (char) (text[++end] - '0')) <= 9; places++) digits = 10 * digits + digit;
            }
            // Up to 18 digits fit a long, and so do 19 if the first is 0.
            boolean fits = end > first && end - first <= (text[first] == '0' ? 20 : 19) && digits >= 0;
            if (!fits || isOfNumber(text[end])) return Double.parseDouble(number());
            long fives = POWERS_OF_FIVE[places], one = 1L << 52;
            // A division of two exact doubles is rounded correctly.
            double value = digits / ((double) fives * (1L << places));
            if (digits > 2 * one) {
                // The true mantissa is (digits << shift) / fives, which is so near that the remainder survives overflow.
                long bits = Double.doubleToRawLongBits(value), mantissa = one + bits % one;
                int shift = 1075 - (int) (bits / one) - places;
                long remainder = (digits << shift) - mantissa * fives;
                long correction = (remainder + (remainder < 0 ? -fives : fives) / 2) / fives;
                boolean sameExponent = mantissa + correction > one && mantissa + correction < 2 * one;
                if (shift < 0 || !sameExponent) return Double.parseDouble(number());
                value = Double.longBitsToDouble(bits + correction);
            }
            at = end;
            return negative ? -value : value;
        }

        private static boolean isWhole(String number) {
            return number.indexOf('.') < 0 && number.indexOf('e') < 0 && number.indexOf('E') < 0;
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
                    for (boolean more = opens('{', '}'); more; more = continues('}')) entries.put(key(), any());
                    return entries;
                case '[':
                    List<Object> items = new ArrayList<>();
                    for (boolean more = opens('[', ']'); more; more = continues(']')) items.add(any());
                    return items;
                case '"':
                    return string();
                case 't':
                case 'f':
                    return bool();
                default:
                    if (skipNull()) return null;
                    String number = number();
                    if (!isWhole(number)) return Double.valueOf(number);
                    BigInteger whole = new BigInteger(number);
                    return whole.bitLength() < Long.SIZE ? (Object) whole.longValue() : whole;
            }
        }
    }
}
