// Sends each parcel back, and uses every helper on the way.

using Bout;

internal sealed class Bot(Setup setup, int number) : IPlayer
{
    private static void Main()
    {
        var matches = 0;
        Protocol.Run(setup => new Bot(setup, ++matches));
    }

    public Action? Act(View view, Turn turn)
    {
        Console.WriteLine($"{{\"step\":{turn.Step},\"action\":null}}");
        turn.Log("match", number, "as", setup.Players[setup.Seat], "with", setup.Clock.StepMs, "ms é", string.Join(' ', turn.Errors));
        turn.Line(1, 2, 3, 4);
        turn.Circle(double.NaN, 0, 1);
        turn.Circle(1.5, 2, 3);
        turn.Cell(1, 2);
        turn.Text(1, 2, "hi", "red");
        if (turn.Step == setup.Rules.CrashAt) throw new InvalidOperationException("broken on purpose");
        return new() { Parcel = view.Parcel, Luck = turn.Step == setup.Rules.NanAt ? double.NaN : setup.Random.NextDouble() };
    }

    public void End(Result result) => Console.WriteLine($"ranked {result.Ranks[0]}");
}
