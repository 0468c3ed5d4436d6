import bout.Game.*;
import bout.Protocol;
import bout.Protocol.*;

/**
 * Walks to the nearest tile that is not its own, and drops each balloon at once.
 * To do better: fetch crates, prefer your rivals' tiles, or save a balloon for an ambush.
 */
public final class Bot implements Player {
    private final Rules rules;
    private final int detour, dropFrom;

    /** A new Bot plays each match. Keep what you want to remember in its fields. */
    public Bot(Setup setup) {
        rules = setup.rules;
        // bout.toml explains these, and its values come first.
        detour = setup.param("detour", 0);
        dropFrom = setup.param("dropFrom", 0);
    }

    public static void main(String[] args) {
        Protocol.run(Bot.class);
    }

    @Override
    public Action act(View view, Turn turn) {
        Painter me = view.painters.get(view.seat);
        int goalX = 0, goalY = 0, nearest = 0;
        for (int y = 0; y < rules.height; y++) {
            for (int x = 0; x < rules.width; x++) {
                int gap = Math.abs(x - me.x) + Math.abs(y - me.y);
                int paint = view.floor.get(y).get(x), cost = gap + (paint < 0 ? detour : 0);
                if (paint != view.seat && gap > 0 && (nearest == 0 || cost < nearest)) {
                    goalX = x;
                    goalY = y;
                    nearest = cost;
                }
            }
        }
        if (me.soaked > 0 || nearest == 0) return null;
        turn.cell(goalX, goalY);
        Action action = new Action().drop(view.carrying > 0 && view.turn >= dropFrom);
        if (goalX != me.x) return action.move(goalX > me.x ? Direction.EAST : Direction.WEST);
        return action.move(goalY > me.y ? Direction.SOUTH : Direction.NORTH);
    }
}
