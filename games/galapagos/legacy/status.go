package legacy

import (
	"fmt"
	"strconv"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/galapagos"
)

// table holds what the server's messages say beside the position.
type table struct {
	rules   galapagos.Rules
	number  int
	players []string
	clocks  [2]time.Duration
}

func newTable(rules galapagos.Rules, players []string) table {
	start := time.Duration(rules.StartTime) * time.Second
	return table{rules, defaultGameNumber, players, [2]time.Duration{start, start}}
}

// appendStatus writes every list, even an empty one: otherwise the bot would keep its previous one.
func (t *table) appendStatus(out []byte, v *galapagos.View) []byte {
	r := &t.rules
	out = appendList(append(out, `("status" `...), "game",
		v.Turn, v.PlayerID, t.number, r.MapWidth, r.MapHeight, r.HealthPerBreed, r.HealthPerMove, r.HealthPerTurn, r.BaseHealth)
	out = append(out, ` ("Mappable") ("Creature"`...)
	for i := range v.Creatures {
		c := &v.Creatures[i]
		out = appendRow(out, c.ID, c.X, c.Y, c.Owner, c.MaxHealth, c.CurrentHealth, c.Energy, c.Carnivorism, c.Herbivorism,
			c.Speed, c.MovementLeft, c.Defense, flag(c.CanEat), flag(c.CanBreed), c.ParentID)
	}
	out = append(out, `) ("Plant"`...)
	for i := range v.Plants {
		p := &v.Plants[i]
		out = appendRow(out, p.ID, p.X, p.Y, p.Size, p.GrowthRate, p.TurnsUntilGrowth)
	}
	out = append(out, `) ("Player"`...)
	for seat, name := range t.players {
		out = appendString(append(out, ' ', '(', byte('0'+seat)), name)
		out = append(strconv.AppendFloat(append(out, ' '), t.clocks[seat].Seconds(), 'f', 6, 64), ')')
	}
	return append(out, "))"...)
}

func flag(b bool) int {
	if b {
		return 1
	}
	return 0
}

// appendWinner announces a result. The protocol has no draw, so a shared rank goes to seat 0.
func (t *table) appendWinner(out []byte, result game.Result, reason string) []byte {
	seat := winner(result)
	out = appendString(appendInts(openList(out, "game-winner"), t.number), t.players[seat])
	return append(appendString(appendInts(out, seat), reason), ')')
}

func winner(result game.Result) int { return flag(result.Ranks[1] < result.Ranks[0]) }

// The reasons are worded, and spelt, as the contest's server had them.
const (
	byNumbers    = "Player %d wins through creature domination"
	byStats      = "Player %d wins through creature quality supereriority"
	byLot        = "The game was a tie."
	byClock      = "Player %d ran out of time"
	byDisconnect = "Opponent Disconnected"
)

// reason explains a match that ended at this view. If the rules did not end it, a forfeit did.
func (t *table) reason(v *galapagos.View) string {
	var count, total [2]int
	for i := range v.Creatures {
		c := &v.Creatures[i]
		count[c.Owner]++
		total[c.Owner] += c.StatTotal()
	}
	switch {
	case count[0] > 0 && count[1] > 0 && v.Turn < t.rules.TurnLimit+flag(t.rules.PlayLastTurn):
		return byDisconnect
	case count[0] != count[1]:
		return fmt.Sprintf(byNumbers, 1+flag(count[1] > count[0]))
	case total[0] != total[1]:
		return fmt.Sprintf(byStats, 1+flag(total[1] > total[0]))
	}
	return byLot
}
