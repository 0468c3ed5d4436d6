package dungeon

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon/internal/grid"
)

func TestBotsAreNeverShownTheMap(t *testing.T) {
	def, rules := Def(), preset(2)()
	want := encode(t, def.Public(rules))
	rules.Map = arena
	got, shown := encode(t, def.Public(rules)), encode(t, newScene(t, "", 2, arena).view(0).Rules)
	if got != want || shown != want || strings.Contains(want, `"map"`) {
		t.Errorf("the public rules are %s without a map, %s with one, and %s in a view", want, got, shown)
	}
}

// wildAction orders every id about, whoever's it is and whether or not it exists.
func wildAction(rng *rand.Rand, ids int) string {
	action := Action{Spawn: rng.IntN(3) == 0, State: fmt.Append(nil, rng.IntN(100))}
	for range 2 * ids {
		action.Moves = append(action.Moves, Move{AdventurerID: rng.IntN(ids), Direction: directions[rng.IntN(4)]})
	}
	text, _ := json.Marshal(action)
	return string(text)
}

// shuffleHidden returns a position that differs only in what the team does not know: the entities,
// fire and walls on tiles that it does not see, the other teams' states, and the next id.
func shuffleHidden(s *scene, team int, rng *rand.Rand) *position[Entities] {
	var seen, nearby grid.Set
	for _, a := range s.board.adventurers {
		if int(a.team) == team {
			grid.Sight(&seen, &s.level.walls, a.at, s.rules.VisionLength)
			// An unseen wall in range may still cast a shadow.
			for y, bottom := grid.Rows(a.at, s.rules.VisionLength); y <= bottom; y++ {
				nearby[y] |= grid.Within(a.at, s.rules.VisionLength, y)
			}
		}
	}
	// Whether a spawn that the team can pay for succeeds is no secret: its next view tells.
	own := 0
	for _, a := range s.board.adventurers {
		if int(a.team) == team {
			own++
		}
	}
	if home := s.board.spawners[team]; home != noSpawner && s.gold[team] >= s.rules.SpawnCost(max(own-1, 0)) {
		seen.Add(home)
		for _, n := range home.Neighbours() {
			seen.Add(n)
		}
	}
	p := s.position()
	p.Map = slices.Clone(p.Map)
	p.Entities = slices.DeleteFunc(p.Entities, func(e Entity) bool { return !seen.Has(grid.At(e.X, e.Y)) })
	p.Corruption = slices.DeleteFunc(p.Corruption, func(at [2]int) bool { return !seen.Has(grid.At(at[0], at[1])) })
	for at := range (area{1, 1, len(p.Map) - 2, len(p.Map) - 2}).tiles {
		x, y := int(at.X), int(at.Y)
		switch luck := rng.IntN(4); {
		case seen.Has(at):
		case s.level.walls.Has(at):
			if !nearby.Has(at) && (p.Map[y-1][x] == '.' || p.Map[y][x-1] == '.') && luck == 0 {
				p.Map[y] = p.Map[y][:x] + "." + p.Map[y][x+1:]
			}
		case luck == 0:
			e := Entity{Type: []EntityType{Adventurer, Chest, Door, Gold, Heal, Portal, Spawner, Spikes}[rng.IntN(8)], X: x, Y: y}
			e.ID, e.Team, e.HP, e.Gold = p.NextID, game.Nobody, 1+rng.IntN(8), 1+rng.IntN(8)
			if e.Type == Adventurer {
				e.Team = (team + 1 + rng.IntN(s.teams-1)) % s.teams
				p.NextID++
			}
			p.Entities = append(p.Entities, e)
		case luck == 1:
			p.Corruption = append(p.Corruption, pair(at))
		}
	}
	for other := range p.States {
		if other != team {
			p.States[other] = []byte(`"another secret"`)
		}
	}
	return p
}

func TestNothingHiddenLeaks(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	rejections := map[string]bool{}
	for match := range 18 {
		teams := minTeams + match%3
		rules := fmt.Sprintf(`"adventurerHp":1000,"startingGold":%d,"maxTurns":12,"corruptionStartAt":9,"visionLength":%d`, 13*(match%2), 2+match/2)
		rows := generate(teams, rng)
		s, other := newScene(t, rules, teams, rows), newScene(t, rules, teams, rows)
		for len(s.ToAct()) > 0 {
			team := s.ToAct()[0]
			if err := other.Load([]byte(encode(t, shuffleHidden(s, team, rng)))); err != nil {
				t.Fatal(err)
			}
			if encode(t, s.Position()) == encode(t, other.Position()) {
				t.Fatal("nothing was changed")
			}
			if got, want := encode(t, other.view(team)), encode(t, s.view(team)); got != want {
				t.Fatalf("match %d: hidden things changed the view\nfrom %s\n  to %s", match, want, got)
			}
			action := wildAction(rng, s.nextID+3)
			got, want := other.play(action), s.play(action)
			if !slices.Equal(got, want) {
				t.Fatalf("match %d: hidden things changed the errors\nfrom %q\n  to %q", match, want, got)
			}
			for _, r := range s.log.Rejections {
				rejections[r.Reason] = true
			}
		}
	}
	for _, reason := range []string{notYours, alreadyMoved, tooLittleGold, spawnerGone, noSpawnTile} {
		if !rejections[reason] {
			t.Errorf("no match met the rejection %q", reason)
		}
	}
}
