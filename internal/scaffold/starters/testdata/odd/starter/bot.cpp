// Sends each parcel back, and uses every helper on the way.
#include "protocol.hpp"

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
int matches = 0;

class Bot : public Player {
public:
    explicit Bot(const Setup& given) : setup(given) { matches++; }

    Action act(View& view, Turn& turn) override {
        std::printf("{\"step\":%d,\"action\":null}\n", turn.step);
        turn.log("match", matches, "as", setup.players[setup.seat], "with", setup.clock.stepMs, "ms é", turn.errors);
        turn.line(1, 2, 3, 4);
        turn.circle(notANumber, 0, 1);
        turn.circle(1.5, 2, 3);
        turn.cell(1, 2);
        turn.color = "red";
        turn.text(1, 2, "hi");
        if (turn.step == setup.rules.crashAt) throw std::runtime_error("broken on purpose");
        return {fromJson<Parcel>(toJson(view.parcel)), turn.step == setup.rules.nanAt ? notANumber : std::rand()};
    }

    void end(const Result& result) override { std::printf("ranked %d\n", result.ranks[0]); }

private:
    const Setup& setup;
};

int main() { return run<Bot>(); }
