import static bout.Game.EntityType.*;

import bout.Game.*;
import bout.Protocol;
import bout.Protocol.*;
import java.util.ArrayDeque;
import java.util.EnumSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;

/**
 * Finds some gold and a portal, loots what else it sees, and leaves when the fire starts.
 * To do better: buy more adventurers, stay for as long as the fire allows, or rob the other teams.
 */
public final class Bot implements Player {
    private static final int LARGEST_MAP = 64;
    private static final int[][] SIDES = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    private static final Direction[] WAYS = {Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT};
    private static final Set<EntityType> LOOT = EnumSet.of(GOLD, CHEST, VASE);
    // Chests, vases and doors are no obstacles: walking into one breaks it.
    private static final Set<EntityType> OBSTACLES = EnumSet.of(WALL, SPAWNER, HEAL, PORTAL, SPIKES);

    private final Rules rules;
    private final int leaveAt;
    private final boolean scout;
    // Every round has the same map, so these last for the match.
    private final EntityType[][] things = new EntityType[LARGEST_MAP][LARGEST_MAP];
    private final boolean[][] explored = new boolean[LARGEST_MAP][LARGEST_MAP];

    /** A new Bot plays each match. Keep what you want to remember in its fields. */
    public Bot(Setup setup) {
        rules = setup.rules;
        // bout.toml explains these, and its values come first.
        leaveAt = rules.corruptionStartAt + setup.param("linger", 0);
        scout = setup.param("scout", true);
    }

    public static void main(String[] args) {
        Protocol.run(Bot.class);
    }

    @Override
    public Action act(View view, Turn turn) {
        GameState state = view.gameState;
        Entity me = null;
        for (Entity entity : state.entities) {
            if (me == null && entity.type == ADVENTURER && entity.team == view.you) me = entity;
        }
        if (me == null) return null;
        remember(me, state.entities);

        if (state.turn == rules.corruptionStartAt) turn.log("the fire starts, and I carry", me.gold);
        turn.metric("carrying", me.gold);
        boolean needsPortal = state.turn >= leaveAt || scout && !knowsPortal();
        Direction way = firstStep(me, turn, needsPortal && me.gold > 0 ? EnumSet.of(PORTAL) : LOOT);
        if (way == null) way = firstStep(me, turn, null);
        return way == null ? null : new Action().moves(List.of(new Move().adventurerId(me.id).direction(way)));
    }

    private void remember(Entity me, List<Entity> entities) {
        // What is next to us is surely in sight, so if it is not listed any more it has gone.
        things[me.x][me.y] = null;
        explored[me.x][me.y] = true;
        for (int[] side : SIDES) {
            things[me.x + side[0]][me.y + side[1]] = null;
            explored[me.x + side[0]][me.y + side[1]] = true;
        }
        for (Entity entity : entities) {
            if (entity.type != ADVENTURER && entity.type != CORRUPTION) things[entity.x][entity.y] = entity.type;
        }
    }

    private boolean knowsPortal() {
        for (EntityType[] column : things) {
            for (EntityType thing : column) {
                if (thing == PORTAL) return true;
            }
        }
        return false;
    }

    /**
     * Searches breadth first for the nearest wanted thing, or with null for the nearest unexplored tile.
     * It takes unseen tiles for floor.
     */
    private Direction firstStep(Entity me, Turn turn, Set<EntityType> wanted) {
        Direction[][] firstWay = new Direction[LARGEST_MAP][LARGEST_MAP];
        Queue<int[]> queue = new ArrayDeque<>(List.<int[]>of(new int[] {me.x, me.y}));
        while (!queue.isEmpty()) {
            int[] from = queue.remove();
            for (int i = 0; i < SIDES.length; i++) {
                int x = from[0] + SIDES[i][0], y = from[1] + SIDES[i][1];
                if (!onMap(x, y) || firstWay[x][y] != null || x == me.x && y == me.y) continue;
                firstWay[x][y] = firstWay[from[0]][from[1]] != null ? firstWay[from[0]][from[1]] : WAYS[i];
                if (wanted != null ? wanted.contains(things[x][y]) : !explored[x][y] && things[x][y] == null) {
                    turn.cell(x, y);
                    return firstWay[x][y];
                }
                if (!OBSTACLES.contains(things[x][y])) queue.add(new int[] {x, y});
            }
        }
        return null;
    }

    private static boolean onMap(int x, int y) {
        return Math.min(x, y) >= 0 && Math.max(x, y) < LARGEST_MAP;
    }
}
