import bout.Game.*;
import bout.Protocol;
import bout.Protocol.*;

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
        if (turn.step == setup.rules.crashAt) throw new IllegalStateException("broken on purpose");
        return new Action().parcel(view.parcel).luck(turn.step == setup.rules.nanAt ? Double.NaN : setup.random.nextDouble());
    }

    @Override
    public void end(Result result) {
        System.out.println("ranked " + result.ranks.get(0));
    }
}
