import bout.Game.*;
import bout.Protocol;
import bout.Protocol.*;

/**
 * Each ship chases the nearest vinyl, or uranium if it is low on fuel, and brings its cargo home.
 * To do better: give each ship its own target, fill the hold before going home, or use the laser.
 */
public final class Bot implements Player {
    private static final double WORLD_SIZE = 1024;
    private static final double SPEED_TOLERANCE = 0.1; // as a share of the speed limit

    private final Rules rules;
    private final double holdShare, refuel, aim;

    /** A new Bot plays each match. Keep what you want to remember in its fields. */
    public Bot(Setup setup) {
        rules = setup.rules;
        // bout.toml explains these, and its values come first.
        holdShare = setup.param("hold", 0.67);
        refuel = setup.param("refuel", 0.25);
        aim = setup.param("aim", 0.2);
    }

    public static void main(String[] args) {
        Protocol.run(Bot.class);
    }

    @Override
    public Action act(View view, Turn turn) {
        Action action = new Action();
        Team team = view.teams.get(view.seat);
        if (view.phase == Phase.SETUP) {
            double hold = rules.shipCapacity * holdShare;
            turn.log("each hold takes", hold, "tons");
            for (int i = 0; i < team.ships.size(); i++) action.ships.add(new ShipSetup().cargoCapacity(hold));
            return action;
        }
        for (Ship ship : team.ships) {
            // Ships that launch together collide.
            if (view.turn < 3 * ship.number) continue;
            double x = team.station.x, y = team.station.y;
            Asteroid target = nearest(view, ship, ship.fuel < ship.fuelCapacity * refuel ? Material.URANIUM : Material.VINYL);
            if (ship.cargo == 0 && target != null) {
                double seconds = distance(ship, target.x, target.y) / rules.maxSpeed;
                x = target.x + target.vx * seconds;
                y = target.y + target.vy * seconds;
            }
            turn.circle(x, y, rules.shipRadius);
            action.orders.add(steer(ship, x, y));
        }
        return action;
    }

    private static Asteroid nearest(View view, Ship ship, Material material) {
        Asteroid best = null;
        for (Asteroid a : view.asteroids) {
            if (a.material == material && (best == null || distance(ship, a.x, a.y) < distance(ship, best.x, best.y))) best = a;
        }
        return best;
    }

    /** A ship cannot turn and thrust in one step, so it first points along the change that it needs. */
    private Order steer(Ship ship, double x, double y) {
        Order order = new Order().ship(ship.number);
        double gap = distance(ship, x, y), speed = rules.maxSpeed;
        if (gap == 0) return order;
        double dvx = wrap(x - ship.x, WORLD_SIZE) / gap * speed - ship.vx;
        double dvy = wrap(y - ship.y, WORLD_SIZE) / gap * speed - ship.vy;
        double change = Math.hypot(dvx, dvy), angle = wrap(Math.atan2(dvy, dvx) - ship.heading, 2 * Math.PI);
        if (change < speed * SPEED_TOLERANCE) return order;
        return Math.abs(angle) > aim ? order.turn(angle) : order.thrust(change);
    }

    /** Gives the shorter way round. */
    private static double wrap(double difference, double period) {
        return difference - period * Math.floor(difference / period + 0.5);
    }

    private static double distance(Ship ship, double x, double y) {
        return Math.hypot(wrap(x - ship.x, WORLD_SIZE), wrap(y - ship.y, WORLD_SIZE));
    }
}
