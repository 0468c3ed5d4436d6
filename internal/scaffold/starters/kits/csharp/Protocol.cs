// Talks to bout. You should not need to change this file.

namespace Bout;

// Inside the namespace, these come before any of the game's types that have the same names.
using System.Collections;
using System.Diagnostics.CodeAnalysis;
using System.IO;
using System.Reflection;
using System.Runtime.Serialization;
using System.Text;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;

/// <summary>Plays one match.</summary>
public interface IPlayer
{
    /// <summary>Decides one step. Null passes. The view is the player's to change or keep.</summary>
    Action? Act(View view, Turn turn);

    /// <summary>Is called when the match is over.</summary>
    void End(Result result) { }
}

/// <summary>What a bot is told before its match.</summary>
public sealed record Setup(int Seat, List<string> Players, Rules Rules, Clock Clock, int Seed)
{
    /// <summary>It has been seeded with <see cref="Seed"/>.</summary>
    [JsonIgnore]
    public Random Random { get; } = new(Seed);

    public Dictionary<string, JsonElement> Params { get; init; } = [];

    /// <summary>Gives a parameter's value from bout.toml, --param or the tuner, or else the fallback.</summary>
    public T Param<T>(string name, T fallback) =>
        Params.TryGetValue(name, out var value) ? value.Deserialize<T>(Protocol.JsonOptions)! : fallback;
}

/// <summary>A step may take StepMs and what is in the bank, which starts at BankMs and gains IncrementMs.</summary>
public sealed record Clock(long StepMs, long BankMs, long IncrementMs);

/// <summary>The standings, by seat. Rank 1 is the best.</summary>
public sealed record Result(List<double> Scores, List<int> Ranks);

/// <summary>What comes with a view, and the means to log and to draw on the viewer's board.</summary>
public sealed class Turn
{
    public int Step { get; init; }

    /// <summary>Why orders in your previous action were ignored.</summary>
    public IReadOnlyList<string> Errors { get; init; } = [];

    /// <summary>The most that this step may take.</summary>
    public long TimeMs { get; init; }

    internal List<Shape> Shapes { get; } = [];

    internal Dictionary<string, double?> Metrics { get; } = [];

    /// <summary>Adds a line to this step's log, with spaces between the values.</summary>
    [SuppressMessage("Performance", "CA1822", Justification = "Bots call it on their turn.")]
    public void Log(params object?[] values) => Console.WriteLine(string.Join(' ', values));

    /// <summary>Records a number for this step, which the viewer charts and stats averages.</summary>
    public void Metric(string name, double value) => Metrics[name] = double.IsFinite(value) ? value : null;

    /// <summary>Draws a line. Any CSS colour will do, and the default is your seat's.</summary>
    public void Line(double x, double y, double x2, double y2, string? color = null) =>
        Draw(x + y + x2 + y2, new("line", x, y, color, X2: x2, Y2: y2));

    public void Circle(double x, double y, double radius, string? color = null) =>
        Draw(x + y + radius, new("circle", x, y, color, Radius: radius));

    public void Cell(int x, int y, string? color = null) => Shapes.Add(new("cell", x, y, color));

    public void Text(double x, double y, object? text, string? color = null) =>
        Draw(x + y, new("text", x, y, color, Text: $"{text}"));

    private void Draw(double sumOfNumbers, Shape shape)
    {
        // A NaN in a drawing must not cost the action.
        if (double.IsFinite(sumOfNumbers)) Shapes.Add(shape);
    }

    internal sealed record Shape(
        string Type, double X, double Y, string? Color,
        double? X2 = null, double? Y2 = null, double? Radius = null, string? Text = null);
}

public static class Protocol
{
    /// <summary>The options with which JsonSerializer reads and writes the game's types.</summary>
    public static JsonSerializerOptions JsonOptions { get; } = new()
    {
        PropertyNamingPolicy = JsonNamingPolicy.CamelCase,
        DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull,
        MaxDepth = 1000,
        Converters = { new SaturatingIntConverter() },
        TypeInfoResolver = new DefaultJsonTypeInfoResolver { Modifiers = { OmitEmptyAttribute.Apply } },
    };

    /// <summary>Plays matches until the input ends, each with a new player.</summary>
    public static void Run(Func<Setup, IPlayer> newPlayer)
    {
        // Only replies go to standard output. What the bot prints goes to the log.
        var log = new StreamWriter(Console.OpenStandardError()) { AutoFlush = true };
        Console.SetOut(log);
        Console.SetError(log);
        try
        {
            Serve(newPlayer, new StreamReader(Console.OpenStandardInput(), bufferSize: 1 << 16), Console.OpenStandardOutput());
        }
        catch (Exception exception)
        {
            // Left unhandled, it would abort the process and dump its core.
            Fail(exception.ToString());
        }
        // The bot's own threads must not keep the process alive.
        Environment.Exit(0);
    }

    private static void Serve(Func<Setup, IPlayer> newPlayer, TextReader input, Stream replies)
    {
        IPlayer? player = null;
        while (input.ReadLine() is { } line)
        {
            if (string.IsNullOrWhiteSpace(line)) continue;
            var message = Decode<Message>(line);
            switch (message.Type)
            {
                case "start":
                    CheckGame(message.Game);
                    // The serializer prepares each type on first use, which is better done on the start-up clock.
                    Encode(new Reply(0, null, [], []));
                    player = newPlayer(Decode<Setup>(line));
                    replies.Write("{\"ready\":true,\"reusable\":true}\n"u8);
                    break;
                case "step":
                    var turn = new Turn { Step = message.Step, Errors = message.Errors, TimeMs = message.TimeMs };
                    var action = player?.Act(message.View, turn);
                    replies.Write(Encode(new Reply(message.Step, action, turn.Shapes, turn.Metrics)));
                    break;
                case "end":
                    player?.End(message.Result);
                    break;
            }
        }
    }

    private static T Decode<T>(string line)
    {
        try
        {
            return JsonSerializer.Deserialize<T>(line, JsonOptions)!;
        }
        catch (JsonException exception)
        {
            throw new InvalidDataException(
                "cannot read bout's message; was this bot written for another version of the game?", exception);
        }
    }

    private static byte[] Encode(Reply reply)
    {
        try
        {
            return Encoding.UTF8.GetBytes(JsonSerializer.Serialize(reply, JsonOptions) + "\n");
        }
        catch (ArgumentException)
        {
            // A number is not finite. bout passes, and says why in the next turn's errors.
            return Encoding.UTF8.GetBytes($"{{\"step\":{reply.Step},\"action\":NaN}}\n");
        }
    }

    private static void CheckGame(string given)
    {
        if (given == Game.Name) return;
        Fail($"This bot was written for {Game.Name}, but was given a match of {given}. "
            + $"Start one for {given} with: @PROGRAM@ new {given} FOLDER --lang csharp");
    }

    private static void Fail(string reason)
    {
        Console.Error.WriteLine(reason);
        Environment.Exit(1);
    }

    /// <summary>Any of bout's messages. The rules of a start are left unread until its game has been checked.</summary>
    private sealed class Message
    {
        public string Type { get; set; } = "";
        public string Game { get; set; } = "";
        public int Step { get; set; }
        public View View { get; set; } = default!;
        public List<string> Errors { get; set; } = [];
        public long TimeMs { get; set; }
        public Result Result { get; set; } = default!;
    }

    private sealed record Reply(
        int Step,
        [property: JsonIgnore(Condition = JsonIgnoreCondition.Never)] Action? Action,
        [property: OmitEmpty] List<Turn.Shape> Draw,
        [property: OmitEmpty] Dictionary<string, double?> Metrics);

    /// <summary>Reads a number that is too large for an int as the largest.</summary>
    private sealed class SaturatingIntConverter : JsonConverter<int>
    {
        public override int Read(ref Utf8JsonReader reader, System.Type typeToConvert, JsonSerializerOptions options) =>
            reader.TryGetInt32(out var value) ? value : int.CreateSaturating(reader.GetDouble());

        public override void Write(Utf8JsonWriter writer, int value, JsonSerializerOptions options) =>
            writer.WriteNumberValue(value);
    }
}

/// <summary>Marks an optional key, which is not sent if its value is zero or empty.</summary>
[System.AttributeUsage(System.AttributeTargets.Property)]
internal sealed class OmitEmptyAttribute : System.Attribute
{
    public static void Apply(JsonTypeInfo type)
    {
        foreach (var property in type.Properties)
        {
            if (property.AttributeProvider?.IsDefined(typeof(OmitEmptyAttribute), inherit: false) == true)
            {
                property.ShouldSerialize = (_, value) => !IsEmpty(value);
            }
        }
    }

    private static bool IsEmpty(object? value) =>
        value is null or false or 0 or 0L or 0UL or 0.0 or "" or ICollection { Count: 0 }
        || (value is Enum choice && choice.ToString() == "Unset");
}

/// <summary>Converts an enum by its members' EnumMember values. Any other string is read as Unset.</summary>
internal sealed class ChoiceConverter<T> : JsonConverter<T> where T : struct, Enum
{
    private readonly Dictionary<string, T> members = [];
    private readonly Dictionary<T, string> texts = [];

    public ChoiceConverter()
    {
        foreach (var field in typeof(T).GetFields())
        {
            if (field.GetCustomAttribute<EnumMemberAttribute>()?.Value is { } text && field.GetValue(null) is T member)
            {
                members[text] = member;
                texts[member] = text;
            }
        }
    }

    public override T Read(ref Utf8JsonReader reader, System.Type typeToConvert, JsonSerializerOptions options) =>
        reader.GetString() is { } text ? members.GetValueOrDefault(text) : default;

    public override void Write(Utf8JsonWriter writer, T value, JsonSerializerOptions options) =>
        writer.WriteStringValue(texts.GetValueOrDefault(value));
}
