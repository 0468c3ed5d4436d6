import bout.Game.*;
import bout.Protocol;
import bout.Protocol.*;
import bout.Sim;
import java.util.List;

/** Sends each parcel back, and uses every helper on the way. */
public final class Bot implements Player {
    private static int matches;
    private final Setup setup;

    public Bot(Setup setup) {
        this.setup = setup;
        matches++;
    }

    public static void main(String[] args) {
        Protocol.run(Bot.class);
    }

    @Override
    public Action act(View view, Turn turn) {
        System.out.println("{\"step\":" + turn.step + ",\"action\":null}");
        turn.log("match", matches, "as", setup.players.get(setup.seat), "with", setup.stepMs, "ms \u00e9", String.join(" ", turn.errors));
        turn.line(1, 2, 3, 4);
        turn.circle(Double.NaN, 0, 1);
        turn.circle(1.5, 2, 3);
        turn.cell(1, 2);
        turn.color = "red";
        turn.text(1, 2, "hi");
        int word = setup.param("word", "").equals("a b") ? 10 : 0;
        turn.metric("params", setup.param("count", 0) + setup.param("share", 0.0) + word + setup.param("missing", 100));
        turn.metric("dropped", Double.NaN);
        if (setup.param("search", false) && turn.step == 2) search(view, turn);
        if (turn.step == setup.rules.crashAt) throw new IllegalStateException("broken on purpose");
        return new Action().parcel(view.parcel).luck(turn.step == setup.rules.nanAt ? Double.NaN : setup.random.nextDouble());
    }

    private void search(View view, Turn turn) {
        Sim sim = new Sim(setup);
        sim.reset(3, null, "house:idle");
        sim.setState(1);
        sim.setView(view);
        sim.save(7);
        sim.step(new Action().luck(5), null);
        sim.load(7);
        Sim.Answer answer = sim.step(new Action().luck(1), null);
        Action[][] first = {{null, null}, {new Action().luck(3), null}};
        Sim.Playout last = sim.playouts(2, 9, List.of("house:idle", "house:idle"), 5, first).get(3);
        turn.metric("luck", answer.scores.get(0));
        turn.metric("step", answer.scores.get(1));
        turn.metric("views", answer.views.size());
        turn.metric("playedOut", last.scores.get(0));
        turn.metric("first", last.first);
        turn.metric("ignored", last.errors.get(0).size());
        turn.metric("steps", last.steps);
        turn.metric("rank", sim.step(null, null).result.ranks.get(0));
    }

    @Override
    public void end(Result result) {
        System.out.println("ranked " + result.ranks.get(0));
    }
}
