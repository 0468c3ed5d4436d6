import bout.Game.*;
import bout.Protocol;
import bout.Protocol.*;
import java.util.ArrayList;
import java.util.List;

/**
 * Breeds when two healthy creatures meet. The others walk to the nearest plant and graze.
 * To do better: find paths round obstacles, seek out mates, or let carnivores hunt.
 */
public final class Bot implements Player {
    private static final int[][] SIDES = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

    private final Rules rules;
    private final int breed, waste;

    /** A new Bot plays each match. Keep what you want to remember in its fields. */
    public Bot(Setup setup) {
        rules = setup.rules;
        // bout.toml explains these, and its values come first.
        breed = Math.max(setup.param("breed", 110), rules.healthPerBreed);
        waste = setup.param("waste", 0);
    }

    public static void main(String[] args) {
        Protocol.run(Bot.class);
    }

    @Override
    public Action act(View view, Turn turn) {
        // Orders run one by one, so the view is kept up to date as each is given.
        List<Creature> mine = new ArrayList<>();
        for (Creature creature : view.creatures) {
            if (creature.owner == view.playerID) mine.add(creature);
        }
        List<Order> orders = new ArrayList<>();
        for (Creature me : mine) {
            for (Creature mate : mine) {
                if (distance(me, mate.x, mate.y) == 1 && fitToBreed(me) && fitToBreed(mate)) {
                    turn.log(me.id, "breeds with", mate.id);
                    orders.add(new Order().type(OrderType.BREED).id(me.id).mate(mate.id));
                    me.canBreed = me.canEat = mate.canBreed = mate.canEat = false;
                    me.movementLeft = mate.movementLeft = 0;
                }
            }
        }
        int fit = 0;
        for (Creature me : mine) fit += fitToBreed(me) ? 1 : 0;
        turn.metric("fit", fit);
        for (Creature me : mine) {
            Plant plant = nearestFood(view, me);
            if (plant == null) break;
            turn.line(me.x, me.y, plant.x, plant.y);
            graze(view, me, plant, orders);
        }
        return new Action().orders(orders);
    }

    private boolean fitToBreed(Creature creature) {
        return creature.canBreed && creature.currentHealth > breed;
    }

    private void graze(View view, Creature me, Plant plant, List<Order> orders) {
        while (me.movementLeft > 0 && me.currentHealth > rules.healthPerMove && stepTowards(view, me, plant)) {
            orders.add(new Order().type(OrderType.MOVE).id(me.id).x(me.x).y(me.y));
            me.movementLeft--;
            me.currentHealth -= rules.healthPerMove;
        }
        boolean hungry = me.currentHealth + rules.healthPerHerbivorism * me.herbivorism <= me.maxHealth + waste;
        if (hungry && me.canEat && distance(me, plant.x, plant.y) == 1) {
            orders.add(new Order().type(OrderType.EAT).id(me.id).x(plant.x).y(plant.y));
            plant.size--;
        }
    }

    private static Plant nearestFood(View view, Creature me) {
        Plant best = null;
        for (Plant plant : view.plants) {
            if (plant.size > 0 && (best == null || distance(me, plant.x, plant.y) < distance(me, best.x, best.y))) best = plant;
        }
        return best;
    }

    private static boolean stepTowards(View view, Creature me, Plant plant) {
        for (int[] side : SIDES) {
            int x = me.x + side[0], y = me.y + side[1];
            if (Math.abs(plant.x - x) + Math.abs(plant.y - y) < distance(me, plant.x, plant.y) && isFree(view, x, y)) {
                me.x = x;
                me.y = y;
                return true;
            }
        }
        return false;
    }

    private static boolean isFree(View view, int x, int y) {
        for (Creature creature : view.creatures) {
            if (creature.x == x && creature.y == y) return false;
        }
        for (Plant plant : view.plants) {
            if (plant.x == x && plant.y == y && plant.size > 0) return false;
        }
        return true;
    }

    private static int distance(Creature creature, int x, int y) {
        return Math.abs(creature.x - x) + Math.abs(creature.y - y);
    }
}
