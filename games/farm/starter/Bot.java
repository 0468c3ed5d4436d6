import bout.Game.*;
import bout.Protocol;
import bout.Protocol.*;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Buys ducham fruit, or golden corn once it is rich, grows it in the band's best row, and sells it.
 * To do better: plant more at a time, time the planting better, or harvest the other farmer's crops.
 */
public final class Bot implements Player {
    private final Rules rules;
    private final Tile grocer;
    private final double cornFrom;
    private final int lastRows, column;

    /** A new Bot plays each match. Keep what you want to remember in its fields. */
    public Bot(Setup setup) {
        rules = setup.rules;
        grocer = new Tile().x(rules.width / 2).y(0);
        // bout.toml explains these, and its values come first.
        cornFrom = Math.max(setup.param("cornFrom", 1500), rules.crops.goldenCorn.price);
        lastRows = setup.param("lastRows", 5);
        int aside = Math.min(setup.param("aside", 5), grocer.x - 1);
        column = grocer.x + aside * (2 * setup.seat - 1);
    }

    public static void main(String[] args) {
        Protocol.run(Bot.class);
    }

    @Override
    public Action act(View view, Turn turn) {
        Action action = new Action();
        if (view.phase == Phase.LOADOUT) return action.upgrade(Upgrade.LONGER_LEGS);
        FarmerView me = view.farmers.get(view.seat), other = view.farmers.get(1 - view.seat);
        List<Crop> mine = new ArrayList<>();
        for (Crop crop : view.crops) {
            if (crop.owner == view.seat) mine.add(crop);
        }
        int seeds = me.seeds.duchamFruit + me.seeds.goldenCorn;
        boolean golden = seeds > 0 ? me.seeds.goldenCorn > 0 : me.money >= cornFrom;
        Kind kind = golden ? Kind.GOLDEN_CORN : Kind.DUCHAM_FRUIT;
        int bestRow = view.bandRow - rules.band.indexOf(Collections.max(rules.band));
        turn.metric("growing", mine.size());

        if (view.phase == Phase.MOVE) {
            Tile goal = grocer; // A move that ends there sells the harvest.
            if (!mine.isEmpty()) {
                Crop middle = mine.get(mine.size() / 2);
                goal = new Tile().x(middle.x).y(middle.y);
            } else if (seeds > 0) {
                goal = new Tile().x(column).y(Math.min(bestRow, rules.height - 1));
            }
            turn.line(me.x, me.y, goal.x, goal.y);
            return action.move(stepTowards(me, goal));
        }

        for (Crop crop : mine) {
            if (crop.turnsLeft == 0 && distance(me, crop.x, crop.y) <= me.harvestRadius && !guards(other, crop.x, crop.y)) {
                action.harvest.add(new Tile().x(crop.x).y(crop.y));
            }
        }
        if (!action.harvest.isEmpty()) return action;

        for (int x = 0; me.y == bestRow && x < rules.width && action.plant.size() < seeds; x++) {
            if (distance(me, x, bestRow) <= me.plantRadius && !guards(other, x, bestRow) && isEmpty(view, x, bestRow)) {
                action.plant.add(new Planting().crop(kind).x(x).y(bestRow));
            }
        }

        boolean inSeason = rules.grassRows <= bestRow && bestRow < rules.height - lastRows;
        if (inSeason && seeds == 0 && distance(me, grocer.x, grocer.y) == 0) {
            int affordable = (int) (me.money / (golden ? rules.crops.goldenCorn : rules.crops.duchamFruit).price);
            int count = Math.min(affordable, Math.min(2 * me.plantRadius + 1, me.capacity));
            if (count > 0) {
                turn.log("buying", count, "seeds");
                action.buy.add(new Purchase().crop(kind).count(count));
            }
        }
        return action;
    }

    private static Tile stepTowards(FarmerView me, Tile goal) {
        int dy = clamp(goal.y - me.y, me.speed);
        return new Tile().x(me.x + clamp(goal.x - me.x, me.speed - Math.abs(dy))).y(me.y + dy);
    }

    private static boolean isEmpty(View view, int x, int y) {
        for (Crop crop : view.crops) {
            if (crop.x == x && crop.y == y) return false;
        }
        return true;
    }

    private static boolean guards(FarmerView farmer, int x, int y) {
        return distance(farmer, x, y) <= farmer.protectionRadius;
    }

    private static int distance(FarmerView farmer, int x, int y) {
        return Math.abs(farmer.x - x) + Math.abs(farmer.y - y);
    }

    private static int clamp(int n, int limit) {
        return Math.max(-limit, Math.min(limit, n));
    }
}
