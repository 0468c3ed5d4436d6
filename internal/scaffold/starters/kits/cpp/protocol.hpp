// Talks to bout. You should not need to change this file.
#pragma once

#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <stdexcept>
#include <type_traits>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif
#if __has_include(<execinfo.h>)
#include <execinfo.h>
#endif

#include "game.hpp"

namespace bout {

/// Reads JSON, from text that ends with a zero byte, into the game's types.
class Reader {
public:
    explicit Reader(const std::string& text) : at(text.c_str()), end(at + text.size()) {}

    /// A null leaves the value as it was.
    template <class T> void read(T& into) {
        if (!skipNull()) readValue(into);
    }

private:
    const char* at;
    const char* end;

    [[noreturn]] void expected(const char* what) const {
        throw std::runtime_error(std::string("cannot read JSON: expected ") + what + " at '" + std::string(at).substr(0, 40) +
                                 "'; was this bot written for another version of the game?");
    }

    char peek() {
        while (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\n') ++at;
        return *at;
    }

    bool skip(char c) {
        if (peek() != c) return false;
        ++at;
        return true;
    }

    bool skipWord(std::string_view word) {
        if (peek() != word[0] || std::strncmp(at, word.data(), word.size()) != 0) return false;
        at += word.size();
        return true;
    }

    bool skipNull() { return skipWord("null"); }

    /// Consumes an opening bracket, and says whether anything is within.
    bool first(const char* brackets) {
        if (!skip(brackets[0])) expected(brackets);
        return !skip(brackets[1]);
    }

    bool next(const char* brackets) {
        if (skip(',')) return true;
        if (!skip(brackets[1])) expected(brackets + 1);
        return false;
    }

    unsigned hex() {
        unsigned unit = 0;
        if (end - at < 4 || std::from_chars(at, at + 4, unit, 16).ptr != at + 4) expected("four hex digits");
        at += 4;
        return unit;
    }

    void unescape(std::string& into) {
        if (at == end) expected("an escape");
        const char escape = *at++;
        if (escape != 'u') {
            const auto control = std::string_view("bfnrt").find(escape);
            into += control == std::string_view::npos ? escape : "\b\f\n\r\t"[control];
            return;
        }
        unsigned code = hex();
        if (code >> 10 == 0xD800 >> 10 && at[0] == '\\' && at[1] == 'u') {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10) + (hex() & 0x3FF);
        }
        int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        into += static_cast<char>("\x00\xC0\xE0\xF0"[more] | static_cast<char>(code >> 6 * more));
        while (more-- > 0) into += static_cast<char>(0x80 | (code >> 6 * more & 0x3F));
    }

    /// Reads a string, which is copied into spare only if it has escapes.
    std::string_view text(std::string& spare) {
        if (!skip('"')) expected("a string");
        const char* start = at;
        while (*at != '"' && *at != '\\' && at != end) ++at;
        if (*at == '"') return {start, static_cast<std::size_t>(at++ - start)};
        spare.assign(start, at);
        while (*at != '"') {
            if (at == end) expected("the end of a string");
            if (*at++ == '\\') unescape(spare);
            else spare += at[-1];
        }
        ++at;
        return spare;
    }

    std::string_view key(std::string& spare) {
        const auto name = text(spare);
        if (!skip(':')) expected(":");
        return name;
    }

    void skipValue() {
        std::string spare;
        if (peek() == '{') {
            for (bool more = first("{}"); more; more = next("{}")) key(spare), skipValue();
        } else if (*at == '[') {
            for (bool more = first("[]"); more; more = next("[]")) skipValue();
        } else if (*at == '"') {
            text(spare);
        } else {
            at += std::strcspn(at, ",]} \t\r\n");
        }
    }

    void readValue(Json& into) {
        const char* start = at;
        skipValue();
        into.text.assign(start, at);
    }

    void readValue(std::string& into) {
        std::string spare;
        into = text(spare);
    }

    void readValue(bool& into) {
        into = skipWord("true");
        if (!into && !skipWord("false")) expected("true or false");
    }

    void readValue(double& into) {
#ifdef __cpp_lib_to_chars
        const char* stop = std::from_chars(at, end, into).ptr;
#else
        char* stop = nullptr;
        into = std::strtod(at, &stop);
#endif
        if (stop == at) expected("a number");
        at = stop;
    }

    template <class T> void readValue(std::optional<T>& into) { readValue(into.emplace()); }

    template <class T> void readValue(std::vector<T>& into) {
        for (bool more = first("[]"); more; more = next("[]")) {
            T item{};
            read(item);
            into.push_back(std::move(item));
        }
    }

    template <class T, std::size_t N> void readValue(std::array<T, N>& into) {
        auto item = into.begin();
        for (bool more = first("[]"); more; more = next("[]")) {
            if (item == into.end()) expected("a shorter list");
            read(*item++);
        }
    }

    template <class T> void readValue(std::map<std::string, T>& into) {
        std::string spare;
        for (bool more = first("{}"); more; more = next("{}")) read(into[std::string(key(spare))]);
    }

    struct FieldReader {
        Reader& reader;
        std::string_view wanted;

        template <std::size_t N, class T> bool operator()(const char (&name)[N], T& field, bool) {
            if (wanted.size() != N - 1 || std::memcmp(wanted.data(), name, N - 1) != 0) return false;
            reader.read(field);
            return true;
        }
    };

    template <class T> void readValue(T& into) {
        if constexpr (std::is_integral_v<T>) {
            const auto [stop, error] = std::from_chars(at, end, into);
            if (stop == at) expected("a whole number");
            // A number that is too large is read as the largest.
            if (error != std::errc{}) into = *at == '-' ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max();
            at = stop;
        } else if constexpr (std::is_enum_v<T>) {
            std::string spare;
            const auto name = text(spare);
            for (std::size_t i = 0; i < choices(into).size(); ++i) {
                if (choices(into)[i] == name) into = static_cast<T>(i + 1);
            }
        } else {
            std::string spare;
            for (bool more = first("{}"); more; more = next("{}")) {
                FieldReader field{*this, key(spare)};
                if (!T::eachField(into, field)) skipValue();
            }
        }
    }
};

/// Writes the game's types as JSON. A NaN is written as it is, so that bout reports it.
class Writer {
public:
    std::string text;

    void write(const Json& value) {
        if (value.text.empty()) text += "null";
        // A line break would end the reply.
        for (const char c : value.text) text += c == '\n' || c == '\r' ? ' ' : c;
    }

    void write(const std::string& value) { quote(value); }

    void write(bool value) { text += value ? "true" : "false"; }

    void write(double value) {
        char digits[32];
#ifdef __cpp_lib_to_chars
        text.append(digits, std::to_chars(digits, digits + sizeof digits, value).ptr);
#else
        std::snprintf(digits, sizeof digits, "%.17g", value);
        text += digits;
#endif
    }

    template <class T> void write(const std::optional<T>& value) {
        if (value) write(*value);
        else text += "null";
    }

    template <class T> void write(const std::vector<T>& items) { list<T>(items); }

    template <class T, std::size_t N> void write(const std::array<T, N>& items) { list<T>(items); }

    template <class T> void write(const std::map<std::string, T>& entries) {
        text += '{';
        for (const auto& entry : entries) (*this)(entry.first, entry.second, false);
        text += '}';
    }

    template <class T> void write(const T& value) {
        if constexpr (std::is_integral_v<T>) {
            text += std::to_string(value);
        } else if constexpr (std::is_enum_v<T>) {
            if (value == T{}) text += "null";
            else quote(choices(value).at(static_cast<std::size_t>(value) - 1));
        } else {
            text += '{';
            T::eachField(value, *this);
            text += '}';
        }
    }

    /// Writes one key of an object.
    template <class T> bool operator()(std::string_view key, const T& value, bool omitEmpty) {
        if (omitEmpty && isEmpty(value, 0)) return false;
        if (text.back() != '{') text += ',';
        quote(key);
        text += ':';
        write(value);
        return false;
    }

private:
    static bool isEmpty(const Json& value, int) { return value.text.empty(); }

    template <class T> static bool isEmpty(const std::optional<T>& value, int) { return !value; }

    template <class T> static auto isEmpty(const T& value, int) -> decltype(value.empty()) { return value.empty(); }

    template <class T> static bool isEmpty([[maybe_unused]] const T& value, long) {
        if constexpr (std::is_scalar_v<T>) return value == T{};
        else return false;
    }

    template <class T, class List> void list(const List& items) {
        text += '[';
        for (const auto& item : items) {
            if (text.back() != '[') text += ',';
            write(static_cast<const T&>(item));
        }
        text += ']';
    }

    void quote(std::string_view value) {
        text += '"';
        for (const char c : value) {
            if (c == '"' || c == '\\') text += '\\';
            if (static_cast<unsigned char>(c) >= ' ') text += c;
            else text += {'\\', 'u', '0', '0', "01"[c >> 4], "0123456789abcdef"[c & 15]};
        }
        text += '"';
    }
};

}  // namespace bout

/// Encodes one of the game's types, a number, a std::string, or a vector or map of such.
template <class T> Json toJson(const T& value) {
    bout::Writer writer;
    writer.write(value);
    return {std::move(writer.text)};
}

/// Decodes what toJson wrote. An empty or null value gives T{}.
template <class T> T fromJson(const Json& json) {
    T value{};
    if (!json.text.empty()) bout::Reader(json.text).read(value);
    return value;
}

/// A step may take stepMs and what is in the bank, which starts at bankMs and gains incrementMs.
struct Clock {
    std::int64_t stepMs{}, bankMs{}, incrementMs{};

    template <class Self, class Visit> static bool eachField(Self& self, Visit& visit) {
        return visit("stepMs", self.stepMs, false) || visit("bankMs", self.bankMs, false) ||
               visit("incrementMs", self.incrementMs, false);
    }
};

/// What a bot is told before its match.
struct Setup {
    int seat{};
    std::vector<std::string> players{};
    Rules rules{};
    Clock clock{};
    /// std::rand has been seeded with this.
    unsigned seed{};
    std::map<std::string, Json> params{};

    /// Gives a parameter's value from bout.toml, --param or the tuner, or else the fallback.
    template <class T> T param(const std::string& name, T fallback) const {
        const auto found = params.find(name);
        return found == params.end() ? fallback : fromJson<T>(found->second);
    }

    std::string param(const std::string& name, const char* fallback) const { return param(name, std::string(fallback)); }
};

/// The standings, by seat. Rank 1 is the best.
struct Result {
    std::vector<double> scores{};
    std::vector<int> ranks{};

    template <class Self, class Visit> static bool eachField(Self& self, Visit& visit) {
        return visit("scores", self.scores, false) || visit("ranks", self.ranks, false);
    }
};

/// What comes with a view, and the means to log and to draw on the viewer's board.
class Turn {
public:
    int step{};
    /// Why orders in your previous action were ignored.
    std::vector<std::string> errors{};
    /// The most that this step may take.
    std::int64_t timeMs{};
    /// The CSS colour of what is drawn from now on. The default is your seat's.
    std::string color{};

    /// Adds a line to this step's log, with spaces between the values. All but strings appear as JSON.
    template <class... T> void log(const T&... values) const {
        std::string line;
        ((line += (line.empty() ? "" : " ") + words(values)), ...);
        std::puts(line.c_str());
    }

    /// Records a number for this step, which the viewer charts and stats averages.
    void metric(const std::string& name, double value) { metrics[name] = value - value == 0 ? toJson(value) : Json{}; }

    void line(double x, double y, double x2, double y2) { draw("line", {{"x", x}, {"y", y}, {"x2", x2}, {"y2", y2}}); }
    void circle(double x, double y, double radius) { draw("circle", {{"x", x}, {"y", y}, {"radius", radius}}); }
    void cell(double x, double y) { draw("cell", {{"x", x}, {"y", y}}); }
    void text(double x, double y, const std::string& text) { draw("text", {{"x", x}, {"y", y}}, text); }

private:
    template <class Bot> friend int run();

    std::string shapes{};
    std::map<std::string, Json> metrics{};

    template <class T> static std::string words(const T& value) {
        if constexpr (std::is_convertible_v<T, std::string_view>) return std::string(value);
        else if constexpr (std::is_same_v<T, char>) return {value};
        else if constexpr (std::is_floating_point_v<T>) return toJson(static_cast<double>(value)).text;
        else return toJson(value).text;
    }

    void draw(const std::string& type, std::initializer_list<std::pair<const char*, double>> numbers, const std::string& text = "") {
        bout::Writer shape{shapes.empty() ? "{" : ",{"};
        shape("type", type, false);
        for (const auto& [key, number] : numbers) {
            // A NaN in a drawing must not cost the action.
            if (number - number != 0) return;
            shape(key, number, false);
        }
        shape("text", text, true);
        shape("color", color, true);
        shapes += shape.text + '}';
    }
};

/// Plays one match. Its class has a constructor that takes a Setup.
class Player {
public:
    virtual ~Player() = default;
    /// Decides one step. An empty action passes. The view is the player's to change.
    virtual Action act(View& view, Turn& turn) = 0;
    virtual void end(const Result&) {}
};

namespace bout {

/// Any of bout's messages.
struct Message {
    std::string type{}, game{};
    /// The rules wait until the game is known to be the right one.
    Json rules{};
    Setup setup{};
    Turn turn{};
    View view{};
    Result result{};

    template <class Visit> static bool eachField(Message& self, Visit& visit) {
        return visit("type", self.type, false) || visit("step", self.turn.step, false) || visit("view", self.view, false) ||
               visit("errors", self.turn.errors, false) || visit("timeMs", self.turn.timeMs, false) ||
               visit("seat", self.setup.seat, false) || visit("players", self.setup.players, false) ||
               visit("rules", self.rules, false) || visit("clock", self.setup.clock, false) ||
               visit("seed", self.setup.seed, false) || visit("result", self.result, false) || visit("game", self.game, false) ||
               visit("params", self.setup.params, false);
    }
};

inline void checkGame(const char* given) {
    if (std::strcmp(given, gameName) == 0) return;
    std::printf("This bot was written for %s, but was given a match of %s. Start one for %s with: @PROGRAM@ new %s FOLDER --lang cpp\n",
                gameName, given, given, given);
    std::exit(1);
}

/// Shows the stack of a crash or of an exception that nothing caught, and then dies of it as usual.
inline void showStack(int signal) {
    std::signal(signal, SIG_DFL);
#if __has_include(<execinfo.h>)
    void* frames[32];
    backtrace_symbols_fd(frames, backtrace(frames, 32), 2);
#endif
    std::raise(signal);
}

/// Gives replies a descriptor of their own, so that whatever else is printed goes to the log.
inline std::FILE* takeOutput() {
    std::FILE* replies = fdopen(dup(1), "wb");
    dup2(2, 1);
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    for (const int signal : {SIGABRT, SIGFPE, SIGILL, SIGSEGV}) {
        // A sanitiser's handler says more than ours.
        if (const auto before = std::signal(signal, showStack); before != SIG_DFL) std::signal(signal, before);
    }
    return replies;
}

inline bool readLine(std::string& line, std::FILE* input = stdin) {
    line.clear();
    for (static thread_local char part[1 << 16]; std::fgets(part, sizeof part, input);) {
        line += part;
        if (!line.empty() && line.back() == '\n') break;
    }
    return !line.empty();
}

}  // namespace bout

/// Plays matches until the input ends, each with a new Bot.
template <class Bot> int run() {
    std::FILE* const replies = bout::takeOutput();
    // A Bot may keep a reference to its Setup, and may be too large for the stack.
    Setup setup;
    Player* player = nullptr;
    for (std::string line; bout::readLine(line);) {
        if (line.find('{') == std::string::npos) continue;
        bout::Message message;
        bout::Reader(line).read(message);
        bout::Writer reply{"{"};
        if (message.type == "start") {
            bout::checkGame(message.game.c_str());
            delete player;
            setup = message.setup;
            setup.rules = fromJson<Rules>(message.rules);
            std::srand(message.setup.seed);
            player = new Bot(setup);
            reply("ready", true, false);
            reply("reusable", true, false);
        } else if (message.type == "step" && player) {
            reply("step", message.turn.step, false);
            // Only null is sure to pass: an empty action may have keys that are always written.
            static const Json pass = toJson(Action{});
            const Json action = toJson(player->act(message.view, message.turn));
            reply("action", action.text == pass.text ? Json{} : action, false);
            if (!message.turn.shapes.empty()) reply.text += ",\"draw\":[" + message.turn.shapes + ']';
            reply("metrics", message.turn.metrics, true);
        } else {
            if (message.type == "end" && player) player->end(message.result);
            continue;
        }
        reply.text += "}\n";
        std::fflush(stdout);
        std::fwrite(reply.text.data(), 1, reply.text.size(), replies);
        std::fflush(replies);
    }
    delete player;
    return 0;
}
