// Finds some gold and a portal, loots what else it sees, and leaves when the fire starts.
// To do better: buy more adventurers, stay for as long as the fire allows, or rob the other teams.
#include "protocol.hpp"

using Type = EntityType;

constexpr int largestMap = 64;
constexpr struct {
    Direction way;
    int dx, dy;
} sides[] = {{Direction::Up, 0, -1}, {Direction::Down, 0, 1}, {Direction::Left, -1, 0}, {Direction::Right, 1, 0}};

bool onMap(int x, int y) { return x >= 0 && y >= 0 && x < largestMap && y < largestMap; }

bool isLoot(Type type) { return type == Type::Gold || type == Type::Chest || type == Type::Vase; }

// Chests, vases and doors are no obstacles: walking into one breaks it.
bool isObstacle(Type type) { return type != Type::Unset && type != Type::Door && !isLoot(type); }

/// Plays one match. Keep what you want to remember in its members.
class Bot : public Player {
public:
    explicit Bot(const Setup& setup) : rules(setup.rules) {
        // bout.toml explains these, and its values come first.
        leaveAt = rules.corruptionStartAt + setup.param("linger", 0);
        scout = setup.param("scout", true);
    }

    Action act(View& view, Turn& turn) override {
        const GameState& state = view.gameState;
        const Entity* me = nullptr;
        for (const Entity& entity : state.entities) {
            if (!me && entity.type == Type::Adventurer && entity.team == view.you) me = &entity;
        }
        if (!me) return {};
        remember(*me, state.entities);

        if (state.turn == rules.corruptionStartAt) turn.log("the fire starts, and I carry", me->gold);
        turn.metric("carrying", me->gold);
        const bool leaving = (state.turn >= leaveAt || (scout && !knowsPortal())) && me->gold > 0;
        const auto isWanted = [&](int x, int y) { return leaving ? things[x][y] == Type::Portal : isLoot(things[x][y]); };
        const auto isNew = [&](int x, int y) { return !explored[x][y] && things[x][y] == Type::Unset; };
        Direction way = firstStep(*me, turn, isWanted);
        if (way == Direction::Unset) way = firstStep(*me, turn, isNew);
        Action action;
        if (way != Direction::Unset) action.moves.push_back({me->id, way});
        return action;
    }

private:
    Rules rules;
    int leaveAt;
    bool scout;
    // Every round has the same map, so these last for the match.
    Type things[largestMap][largestMap]{};
    bool explored[largestMap][largestMap]{};

    void remember(const Entity& me, const std::vector<Entity>& entities) {
        // What is next to us is surely in sight, so if it is not listed any more it has gone.
        things[me.x][me.y] = Type::Unset;
        explored[me.x][me.y] = true;
        for (const auto& side : sides) {
            things[me.x + side.dx][me.y + side.dy] = Type::Unset;
            explored[me.x + side.dx][me.y + side.dy] = true;
        }
        for (const Entity& entity : entities) {
            if (entity.type != Type::Adventurer && entity.type != Type::Corruption) things[entity.x][entity.y] = entity.type;
        }
    }

    bool knowsPortal() const {
        for (const auto& column : things) {
            for (const Type thing : column) {
                if (thing == Type::Portal) return true;
            }
        }
        return false;
    }

    /// Searches breadth first for the nearest goal, taking unseen tiles for floor.
    template <class IsGoal> Direction firstStep(const Entity& me, Turn& turn, IsGoal isGoal) const {
        Direction firstWay[largestMap][largestMap]{};
        std::vector<std::array<int, 2>> queue{{me.x, me.y}};
        for (std::size_t next = 0; next < queue.size(); next++) {
            const auto [fromX, fromY] = queue[next];
            for (const auto& side : sides) {
                const int x = fromX + side.dx, y = fromY + side.dy;
                if (!onMap(x, y) || firstWay[x][y] != Direction::Unset || (x == me.x && y == me.y)) continue;
                firstWay[x][y] = next == 0 ? side.way : firstWay[fromX][fromY];
                if (isGoal(x, y)) {
                    turn.cell(x, y);
                    return firstWay[x][y];
                }
                if (!isObstacle(things[x][y])) queue.push_back({x, y});
            }
        }
        return Direction::Unset;
    }
};

int main() { return run<Bot>(); }
