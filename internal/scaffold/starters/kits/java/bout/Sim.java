package bout;

import bout.Game.Action;
import bout.Game.View;
import bout.Protocol.Reader;
import bout.Protocol.Result;
import bout.Protocol.Setup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A match of your own, under the rules of the real one, for trying moves. It lasts until a later match
 * makes one. You should not need to change this file.
 */
public final class Sim {
    /** The match after a step. The lists but toAct are by seat, and result is null until it is over. */
    public static final class Answer {
        public final List<Integer> toAct = new ArrayList<>();
        public final List<View> views = new ArrayList<>();
        public final List<List<String>> errors = new ArrayList<>();
        public final List<Double> scores = new ArrayList<>();
        public Result result;

        Answer() {}
    }

    /** Where one playout ended. first is its candidate's place in the list, or 0. */
    public static final class Playout {
        public final List<Double> scores = new ArrayList<>();
        public final List<Integer> ranks = new ArrayList<>();
        public int steps, first;
        public boolean over;
        /** By seat, why orders of the candidate were ignored, if any were. */
        public final List<List<String>> errors = new ArrayList<>();

        Playout() {}
    }

    private static final String[] ANSWER = {"toAct", "views", "errors", "scores", "result"};
    private static final byte[][] ANSWER_KEYS = Reader.names(ANSWER);
    private static final byte[][] PLAYOUTS_KEYS = Reader.names("playouts");
    private static final byte[][] PLAYOUT_KEYS = Reader.names("scores", "ranks", "steps", "over", "first", "errors");
    private static final List<Sim> RUNNING = new ArrayList<>();

    private final Setup setup;
    private final Process process;
    private final Reader in;

    public Sim(Setup setup) {
        this.setup = setup;
        ProcessBuilder command = new ProcessBuilder(System.getenv().getOrDefault("BOUT", "@PROGRAM@"), "sim", "-");
        try {
            process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
            in = new Reader(process.getInputStream());
            send(line("game", Game.NAME, "rules", setup.rules, "players", setup.players.size(), "seed", setup.seed, "want", List.of()));
            synchronized (RUNNING) {
                while (!RUNNING.isEmpty() && RUNNING.get(0).setup != setup) RUNNING.remove(0).process.getOutputStream().close();
                RUNNING.add(this);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Starts a new match. bots, if there are any, are by seat: a bot such as "house:greedy", or null for you. */
    public void reset(long seed, String... bots) {
        ask(line("reset", line("seed", seed, "bots", bots.length > 0 ? bots : null)));
    }

    /** Goes to the position that a view shows. */
    public void setView(View view) {
        ask(line("view", view));
    }

    /** Goes to a position, in the form that the rulebook gives, made of maps, lists and the game's types. */
    public void setState(Object state) {
        ask(line("state", state));
    }

    public void save(int slot) {
        ask(line("save", slot));
    }

    public void load(int slot) {
        ask(line("load", slot));
    }

    /** Plays an action for each seat. null passes. */
    public Answer step(Action... actions) {
        exchange(line("actions", actions, "want", ANSWER));
        Answer answer = new Answer();
        for (int key = Reader.NONE; (key = in.nextKey(ANSWER_KEYS, key)) != Reader.NONE; ) {
            if (ANSWER[key].equals("result")) {
                Playout standings = readPlayout();
                answer.result = new Result();
                answer.result.scores.addAll(standings.scores);
                answer.result.ranks.addAll(standings.ranks);
                continue;
            }
            for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) {
                switch (ANSWER[key]) {
                    case "toAct": answer.toAct.add(in.int32()); break;
                    case "views": answer.views.add(View.readFrom(in)); break;
                    case "scores": answer.scores.add(in.real()); break;
                    default:
                        answer.errors.add(new ArrayList<>());
                        in.strings(answer.errors.get(answer.errors.size() - 1));
                }
            }
        }
        return answer;
    }

    /**
     * Has house bots play on, count times for each candidate in first, and changes nothing. bots are by seat, and
     * null means house:random for all. A candidate has an action for each seat, or null to leave it to the bot.
     */
    public List<Playout> playouts(int count, int steps, List<String> bots, long seed, Action[]... first) {
        exchange(line("playouts", line("count", count, "steps", steps, "bots", bots, "seed", seed, "first", Arrays.asList(first))));
        List<Playout> playouts = new ArrayList<>();
        for (int key = Reader.NONE; (key = in.nextKey(PLAYOUTS_KEYS, key)) != Reader.NONE; ) {
            for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) playouts.add(readPlayout());
        }
        return playouts;
    }

    /** Sends any line that `@PROGRAM@ sim` takes, and returns what its "want" names, as maps and lists. */
    public Object ask(Map<String, ?> line) {
        exchange(line);
        return in.any();
    }

    private Playout readPlayout() {
        Playout playout = new Playout();
        for (int key = Reader.NONE; (key = in.nextKey(PLAYOUT_KEYS, key)) != Reader.NONE; ) {
            switch (key) {
                case 0:
                    for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) playout.scores.add(in.real());
                    break;
                case 1:
                    for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) playout.ranks.add(in.int32());
                    break;
                case 2: playout.steps = in.int32(); break;
                case 3: playout.over = in.bool(); break;
                case 4: playout.first = in.int32(); break;
                default:
                    for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) {
                        playout.errors.add(new ArrayList<>());
                        in.strings(playout.errors.get(playout.errors.size() - 1));
                    }
            }
        }
        return playout;
    }

    private static Map<String, Object> line(Object... keysAndValues) {
        Map<String, Object> line = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) line.put((String) keysAndValues[i], keysAndValues[i + 1]);
        return line;
    }

    private void send(Object line) throws IOException {
        process.getOutputStream().write(Protocol.toJson(line).concat("\n").getBytes(StandardCharsets.UTF_8));
        process.getOutputStream().flush();
    }

    private void exchange(Object line) {
        try {
            send(line);
            if (!in.hasMore()) throw new IOException("it gave no answer");
        } catch (IOException failure) {
            throw new UncheckedIOException("the simulator has stopped; the log above says why", failure);
        }
    }
}
