// Finds some gold and a portal, loots what else it sees, and leaves when the fire starts.
// To do better: buy more adventurers, stay for as long as the fire allows, or rob the other teams.

using Bout;
using Tile = (int X, int Y);

/// <summary>Plays one match. Keep what you want to remember in its fields.</summary>
internal sealed class Bot(Setup setup) : IPlayer
{
    private const int LargestMap = 64;
    private static readonly (Direction Way, int X, int Y)[] Sides =
        [(Direction.Up, 0, -1), (Direction.Down, 0, 1), (Direction.Left, -1, 0), (Direction.Right, 1, 0)];
    private static readonly HashSet<EntityType> Loot = [EntityType.Gold, EntityType.Chest, EntityType.Vase];
    // Chests, vases and doors are no obstacles: walking into one breaks it.
    private static readonly HashSet<EntityType> Obstacles =
        [EntityType.Wall, EntityType.Spawner, EntityType.Heal, EntityType.Portal, EntityType.Spikes];

    private readonly Rules rules = setup.Rules;
    // bout.toml explains these, and its values come first.
    private readonly int leaveAt = setup.Rules.CorruptionStartAt + setup.Param("linger", 0);
    private readonly bool scout = setup.Param("scout", true);
    // Every round has the same map, so these last for the match.
    private readonly Dictionary<Tile, EntityType> things = [];
    private readonly HashSet<Tile> explored = [];

    private static void Main() => Protocol.Run(setup => new Bot(setup));

    public Action? Act(View view, Turn turn)
    {
        var state = view.GameState;
        var me = state.Entities.Find(entity => entity.Type == EntityType.Adventurer && entity.Team == view.You);
        if (me is null) return null;
        Tile here = (me.X, me.Y);
        Remember(here, state.Entities);

        if (state.Turn == rules.CorruptionStartAt) turn.Log("the fire starts, and I carry", me.Gold);
        turn.Metric("carrying", me.Gold);
        var needsPortal = state.Turn >= leaveAt || (scout && !things.ContainsValue(EntityType.Portal));
        var wanted = needsPortal && me.Gold > 0 ? [EntityType.Portal] : Loot;
        var known = wanted.Overlaps(things.Values);
        var way = known ? FirstStep(here, turn, tile => wanted.Contains(things.GetValueOrDefault(tile))) : null;
        way ??= FirstStep(here, turn, tile => !explored.Contains(tile) && !things.ContainsKey(tile));
        return way is { } direction ? new() { Moves = [new() { AdventurerId = me.Id, Direction = direction }] } : null;
    }

    private void Remember(Tile here, List<Entity> entities)
    {
        // What is next to us is surely in sight, so if it is not listed any more it has gone.
        foreach (var near in Sides.Select(side => (here.X + side.X, here.Y + side.Y)).Append(here))
        {
            things.Remove(near);
            explored.Add(near);
        }
        foreach (var entity in entities)
        {
            if (entity.Type is not (EntityType.Adventurer or EntityType.Corruption)) things[(entity.X, entity.Y)] = entity.Type;
        }
    }

    /// <summary>Searches breadth first for the nearest goal, taking unseen tiles for floor.</summary>
    private Direction? FirstStep(Tile start, Turn turn, Func<Tile, bool> isGoal)
    {
        var firstWay = new Dictionary<Tile, Direction?> { [start] = null };
        var queue = new Queue<Tile>([start]);
        while (queue.TryDequeue(out var from))
        {
            foreach (var side in Sides)
            {
                Tile tile = (from.X + side.X, from.Y + side.Y);
                var onMap = Math.Min(tile.X, tile.Y) >= 0 && Math.Max(tile.X, tile.Y) < LargestMap;
                if (!onMap || !firstWay.TryAdd(tile, firstWay[from] ?? side.Way)) continue;
                if (isGoal(tile))
                {
                    turn.Cell(tile.X, tile.Y);
                    return firstWay[tile];
                }
                if (!Obstacles.Contains(things.GetValueOrDefault(tile))) queue.Enqueue(tile);
            }
        }
        return null;
    }
}
