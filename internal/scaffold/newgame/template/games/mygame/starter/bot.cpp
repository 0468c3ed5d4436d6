// Walks to the nearest tile that is not its own, and drops each balloon at once.
// To do better: fetch crates, prefer your rivals' tiles, or save a balloon for an ambush.
#include <cstdlib>

#include "protocol.hpp"

/// Plays one match. Keep what you want to remember in its members.
class Bot : public Player {
public:
    explicit Bot(const Setup& setup) : rules(setup.rules) {
        // bout.toml explains these, and its values come first.
        detour = setup.param("detour", 0);
        dropFrom = setup.param("dropFrom", 0);
    }

    Action act(View& view, Turn& turn) override {
        const Painter& me = view.painters[view.seat];
        int goalX = 0, goalY = 0, nearest = 0;
        for (int y = 0; y < rules.height; y++) {
            for (int x = 0; x < rules.width; x++) {
                const int gap = std::abs(x - me.x) + std::abs(y - me.y);
                const int paint = view.floor[y][x], cost = gap + (paint < 0 ? detour : 0);
                if (paint != view.seat && gap > 0 && (nearest == 0 || cost < nearest)) {
                    goalX = x;
                    goalY = y;
                    nearest = cost;
                }
            }
        }
        if (me.soaked > 0 || nearest == 0) return {};
        turn.cell(goalX, goalY);
        Action action;
        action.drop = view.carrying > 0 && view.turn >= dropFrom;
        if (goalX != me.x) action.move = goalX > me.x ? Direction::East : Direction::West;
        else action.move = goalY > me.y ? Direction::South : Direction::North;
        return action;
    }

private:
    Rules rules;
    int detour, dropFrom;
};

int main() { return run<Bot>(); }
