// Each ship chases the nearest vinyl, or uranium if it is low on fuel, and brings its cargo home.
// To do better: give each ship its own target, fill the hold before going home, or use the laser.
#include <cmath>

#include "protocol.hpp"

constexpr double pi = 3.141592653589793;
constexpr double worldSize = 1024;
constexpr double speedTolerance = 0.1;  // as a share of the speed limit

/// Gives the shorter way round.
double wrap(double difference, double period = worldSize) { return difference - period * std::floor(difference / period + 0.5); }

double distance(const Ship& ship, double x, double y) { return std::hypot(wrap(x - ship.x), wrap(y - ship.y)); }

const Asteroid* nearest(const View& view, const Ship& ship, Material material) {
    const Asteroid* best = nullptr;
    for (const Asteroid& a : view.asteroids) {
        if (a.material == material && (!best || distance(ship, a.x, a.y) < distance(ship, best->x, best->y))) best = &a;
    }
    return best;
}

/// Plays one match. Keep what you want to remember in its members.
class Bot : public Player {
public:
    explicit Bot(const Setup& setup) : rules(setup.rules) {
        // bout.toml explains these, and its values come first.
        holdShare = setup.param("hold", 0.67);
        refuel = setup.param("refuel", 0.25);
        aim = setup.param("aim", 0.2);
    }

    Action act(View& view, Turn& turn) override {
        Action action;
        const Team& team = view.teams[view.seat];
        if (view.phase == Phase::Setup) {
            const double hold = rules.shipCapacity * holdShare;
            turn.log("each hold takes", hold, "tons");
            action.ships.resize(team.ships.size());
            for (ShipSetup& ship : action.ships) ship.cargoCapacity = hold;
            return action;
        }
        for (const Ship& ship : team.ships) {
            // Ships that launch together collide.
            if (view.turn < 3 * ship.number) continue;
            double x = team.station.x, y = team.station.y;
            const Asteroid* target = nearest(view, ship, ship.fuel < ship.fuelCapacity * refuel ? Material::Uranium : Material::Vinyl);
            if (ship.cargo == 0 && target) {
                const double seconds = distance(ship, target->x, target->y) / rules.maxSpeed;
                x = target->x + target->vx * seconds;
                y = target->y + target->vy * seconds;
            }
            turn.circle(x, y, rules.shipRadius);
            action.orders.push_back(steer(ship, x, y));
        }
        return action;
    }

private:
    Rules rules;
    double holdShare, refuel, aim;

    /// A ship cannot turn and thrust in one step, so it first points along the change that it needs.
    Order steer(const Ship& ship, double x, double y) const {
        Order order;
        order.ship = ship.number;
        const double gap = distance(ship, x, y), speed = rules.maxSpeed;
        if (gap == 0) return order;
        const double dvx = wrap(x - ship.x) / gap * speed - ship.vx;
        const double dvy = wrap(y - ship.y) / gap * speed - ship.vy;
        const double change = std::hypot(dvx, dvy), angle = wrap(std::atan2(dvy, dvx) - ship.heading, 2 * pi);
        if (change < speed * speedTolerance) return order;
        if (std::abs(angle) > aim) order.turn = angle;
        else order.thrust = change;
        return order;
    }
};

int main() { return run<Bot>(); }
