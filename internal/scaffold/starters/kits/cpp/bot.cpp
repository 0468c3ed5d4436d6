// A bot that passes. The types of the view and the action are in game.hpp.
#include "protocol.hpp"

/// Plays one match. Keep what you want to remember in its members.
class Bot : public Player {
public:
    explicit Bot(const Setup& setup) : rules(setup.rules) {}

    Action act([[maybe_unused]] View& view, [[maybe_unused]] Turn& turn) override { return {}; }

    Rules rules;
};

int main() { return run<Bot>(); }
