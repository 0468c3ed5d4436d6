// Walks to the nearest tile that is not its own, and drops each balloon at once.
// To do better: fetch crates, prefer your rivals' tiles, or save a balloon for an ambush.

using Bout;

/// <summary>Plays one match. Keep what you want to remember in its fields.</summary>
internal sealed class Bot(Setup setup) : IPlayer
{
    private readonly Rules rules = setup.Rules;
    // bout.toml explains these, and its values come first.
    private readonly int detour = setup.Param("detour", 0);
    private readonly int dropFrom = setup.Param("dropFrom", 0);

    private static void Main() => Protocol.Run(setup => new Bot(setup));

    public Action? Act(View view, Turn turn)
    {
        var me = view.Painters[view.Seat];
        var goal = view.Floor
            .SelectMany((row, y) => row.Select((_, x) => new Tile { X = x, Y = y }))
            .Where(tile => view.Floor[tile.Y][tile.X] != view.Seat && (tile.X, tile.Y) != (me.X, me.Y))
            .MinBy(tile => Math.Abs(tile.X - me.X) + Math.Abs(tile.Y - me.Y) + (view.Floor[tile.Y][tile.X] < 0 ? detour : 0));
        if (me.Soaked > 0 || goal is null) return null;
        turn.Cell(goal.X, goal.Y);
        var move = (goal.X - me.X, goal.Y - me.Y) switch
        {
            ( > 0, _) => Direction.East,
            ( < 0, _) => Direction.West,
            (_, > 0) => Direction.South,
            _ => Direction.North,
        };
        return new() { Move = move, Drop = view.Carrying > 0 && view.Turn >= dropFrom };
    }
}
