import bout.Game.*;
import bout.Protocol;
import bout.Protocol.*;

/** A bot that passes. The types of the view and the action are in bout/Game.java. */
public final class Bot implements Player {
    private final Rules rules;

    /** A new Bot plays each match. Keep what you want to remember in its fields. */
    public Bot(Setup setup) {
        rules = setup.rules;
    }

    public static void main(String[] args) {
        Protocol.run(Bot.class);
    }

    @Override
    public Action act(View view, Turn turn) {
        return null;
    }
}
