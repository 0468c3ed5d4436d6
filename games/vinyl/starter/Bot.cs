// Each ship chases the nearest vinyl, or uranium if it is low on fuel, and brings its cargo home.
// To do better: give each ship its own target, fill the hold before going home, or use the laser.

using Bout;

/// <summary>Plays one match. Keep what you want to remember in its fields.</summary>
internal sealed class Bot(Setup setup) : IPlayer
{
    private const double WorldSize = 1024;
    private const double SpeedTolerance = 0.1; // as a share of the speed limit

    private readonly Rules rules = setup.Rules;
    // bout.toml explains these, and its values come first.
    private readonly double holdShare = setup.Param("hold", 0.67);
    private readonly double refuel = setup.Param("refuel", 0.25);
    private readonly double aim = setup.Param("aim", 0.2);

    private static void Main() => Protocol.Run(setup => new Bot(setup));

    public Action? Act(View view, Turn turn)
    {
        var ships = view.Teams[view.Seat].Ships;
        if (view.Phase == Phase.Setup)
        {
            var hold = rules.ShipCapacity * holdShare;
            turn.Log("each hold takes", hold, "tons");
            return new() { Ships = ships.ConvertAll(_ => new ShipSetup { CargoCapacity = hold }) };
        }
        List<Order> orders = [];
        // Ships that launch together collide.
        foreach (var ship in ships.Where(ship => view.Turn >= 3 * ship.Number))
        {
            var (x, y) = Goal(view, ship);
            turn.Circle(x, y, rules.ShipRadius);
            orders.Add(Steer(ship, x, y));
        }
        return new() { Orders = orders };
    }

    private (double X, double Y) Goal(View view, Ship ship)
    {
        var material = ship.Fuel < ship.FuelCapacity * refuel ? Material.Uranium : Material.Vinyl;
        var target = view.Asteroids.Where(a => a.Material == material).MinBy(a => Distance(ship, a.X, a.Y));
        if (ship.Cargo > 0 || target is null)
        {
            var station = view.Teams[view.Seat].Station;
            return (station.X, station.Y);
        }
        var seconds = Distance(ship, target.X, target.Y) / rules.MaxSpeed;
        return (target.X + target.Vx * seconds, target.Y + target.Vy * seconds);
    }

    /// <summary>A ship cannot turn and thrust in one step, so it first points along the change that it needs.</summary>
    private Order Steer(Ship ship, double x, double y)
    {
        var order = new Order { Ship = ship.Number };
        var (gap, speed) = (Distance(ship, x, y), rules.MaxSpeed);
        if (gap == 0) return order;
        var dvx = Wrap(x - ship.X) / gap * speed - ship.Vx;
        var dvy = Wrap(y - ship.Y) / gap * speed - ship.Vy;
        var (change, angle) = (double.Hypot(dvx, dvy), Wrap(Math.Atan2(dvy, dvx) - ship.Heading, Math.Tau));
        if (change < speed * SpeedTolerance) return order;
        return Math.Abs(angle) > aim ? order with { Turn = angle } : order with { Thrust = change };
    }

    /// <summary>Gives the shorter way round.</summary>
    private static double Wrap(double difference, double period = WorldSize) =>
        difference - period * Math.Floor(difference / period + 0.5);

    private static double Distance(Ship ship, double x, double y) => double.Hypot(Wrap(x - ship.X), Wrap(y - ship.Y));
}
