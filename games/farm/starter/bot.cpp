// Buys ducham fruit, or golden corn once it is rich, grows it in the band's best row, and sells it.
// To do better: plant more at a time, time the planting better, or harvest the other farmer's crops.
#include <algorithm>

#include "protocol.hpp"

int distance(const FarmerView& farmer, int x, int y) { return std::abs(farmer.x - x) + std::abs(farmer.y - y); }

Tile stepTowards(const FarmerView& me, Tile goal) {
    const int dy = std::clamp(goal.y - me.y, -me.speed, me.speed);
    const int left = me.speed - std::abs(dy);
    return {me.x + std::clamp(goal.x - me.x, -left, left), me.y + dy};
}

/// Plays one match. Keep what you want to remember in its members.
class Bot : public Player {
public:
    explicit Bot(const Setup& setup) : rules(setup.rules), grocer{rules.width / 2, 0} {
        // bout.toml explains these, and its values come first.
        cornFrom = std::max(setup.param("cornFrom", 1500.0), rules.crops.goldenCorn.price);
        lastRows = setup.param("lastRows", 5);
        const int aside = std::min(setup.param("aside", 5), grocer.x - 1);
        column = grocer.x + aside * (2 * setup.seat - 1);
    }

    Action act(View& view, Turn& turn) override {
        Action action;
        if (view.phase == Phase::Loadout) {
            action.upgrade = Upgrade::LongerLegs;
            return action;
        }
        const FarmerView &me = view.farmers[view.seat], &other = view.farmers[1 - view.seat];
        std::vector<Crop> mine;
        for (const Crop& crop : view.crops) {
            if (crop.owner == view.seat) mine.push_back(crop);
        }
        const int seeds = me.seeds.duchamFruit + me.seeds.goldenCorn;
        const bool golden = seeds > 0 ? me.seeds.goldenCorn > 0 : me.money >= cornFrom;
        const Kind kind = golden ? Kind::GoldenCorn : Kind::DuchamFruit;
        const auto peak = std::max_element(rules.band.begin(), rules.band.end());
        const int bestRow = view.bandRow - static_cast<int>(peak - rules.band.begin());
        turn.metric("growing", static_cast<double>(mine.size()));

        if (view.phase == Phase::Move) {
            Tile goal = grocer;  // A move that ends there sells the harvest.
            if (!mine.empty()) goal = {mine[mine.size() / 2].x, mine[mine.size() / 2].y};
            else if (seeds > 0) goal = {column, std::min(bestRow, rules.height - 1)};
            turn.line(me.x, me.y, goal.x, goal.y);
            action.move = stepTowards(me, goal);
            return action;
        }

        const auto canReach = [&](int x, int y, int radius) {
            return distance(me, x, y) <= radius && distance(other, x, y) > other.protectionRadius;
        };
        for (const Crop& crop : mine) {
            if (crop.turnsLeft == 0 && canReach(crop.x, crop.y, me.harvestRadius)) action.harvest.push_back({crop.x, crop.y});
        }
        if (!action.harvest.empty()) return action;

        for (int x = 0; me.y == bestRow && x < rules.width && static_cast<int>(action.plant.size()) < seeds; x++) {
            const auto isHere = [&](const Crop& crop) { return crop.x == x && crop.y == bestRow; };
            if (canReach(x, bestRow, me.plantRadius) && std::none_of(view.crops.begin(), view.crops.end(), isHere)) {
                action.plant.push_back({kind, x, bestRow});
            }
        }

        const bool inSeason = rules.grassRows <= bestRow && bestRow < rules.height - lastRows;
        if (inSeason && seeds == 0 && distance(me, grocer.x, grocer.y) == 0) {
            const double most = std::min(2 * me.plantRadius + 1, me.capacity);
            const int count = static_cast<int>(std::min(me.money / (golden ? rules.crops.goldenCorn : rules.crops.duchamFruit).price, most));
            if (count > 0) {
                turn.log("buying", count, "seeds");
                action.buy.push_back({kind, count});
            }
        }
        return action;
    }

private:
    Rules rules;
    Tile grocer;
    double cornFrom;
    int lastRows, column;
};

int main() { return run<Bot>(); }
