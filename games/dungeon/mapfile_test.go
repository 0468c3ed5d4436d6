package dungeon

import (
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const duel = "; a small duel\n#########\n#1.V^C.P#\n#..#H#..#\n#P.C^V.2#\n#########\n"

func TestMapFilesAsPeopleSaveThem(t *testing.T) {
	want := strings.Split(duel, "\n")[1:6]
	crlf := strings.ReplaceAll(duel, "\n", "\r\n")
	for name, text := range map[string]string{
		"clean":             duel,
		"CRLF":              crlf,
		"trailing blanks":   strings.ReplaceAll(duel, "\n", " \t\n"),
		"no last newline":   strings.TrimSuffix(duel, "\n"),
		"gaps and comments": strings.ReplaceAll(duel, "\n", "\n  \n;café\n"),
	} {
		var rules Rules
		if err := readMap(&rules, text); err != nil || !slices.Equal(rules.Map, want) {
			t.Errorf("%s: rows %q, error %v", name, rules.Map, err)
		}
	}
}

func TestBadMapsAreRefusedWithTheirPlace(t *testing.T) {
	for rows, want := range map[string]string{
		"":                                        "size: a map must have 5 to 64 rows, not 0",
		"##### #1.2# #.P.# #####":                 "size: a map must have 5 to 64 rows, not 4",
		strings.Repeat("##### ", 65):              "line 67, column 1: size",
		"#### #12# #.P# #..# ####":                "line 3, column 5: size",
		strings.Repeat("#", 65) + " # # # #":      "line 3, column 65: size",
		"title! ##### #1.2# #.P.# #####":          "line 4, column 6: ragged: this row has 5 characters, but the first has 6; rows are not indented, and a comment",
		"##### #1x2# #.P# #...# #####":            "line 5, column 5: ragged",
		"##### #1.2# #.P..# #...# #####":          "line 5, column 6: ragged",
		"#.### #1.2# #.Pé# #...# #####":           "line 5, column 4: character: 'é'",
		"##### #1.2# #.p.# #...# #####":           "line 5, column 3: character: 'p'",
		"##### #1.1# #.P.. #...# #####":           "line 5, column 5: border",
		"##### #1.2# #...# #..1# #####":           "line 6, column 4: spawners: this is a second spawner 1",
		"##### #1.2# #.P.# #..4# #####":           "line 6, column 4: spawners: there is no spawner 3",
		"##### #1..# #.P.# #...# #####":           "spawners: there is no spawner 2",
		"##### #1.2# #...# #...# #####":           "portal:",
		"##### #1^2# #.PV# #...# #####":           "line 4, column 4: enclosed",
		"####### #.#1.2# ###.P.# ###...# #######": "line 4, column 2: unreachable",
		"####### #1.2#P# #...### #...### #######": "line 4, column 6: unreachable: this 'P'",
		"####### #1..H.# #...### #P.2### #######": "line 4, column 6: unreachable",
		"####### #1..PH# #...### #..2### #######": "line 4, column 6: unreachable: this 'H'",
	} {
		var rules Rules
		err := readMap(&rules, "; two lines\n\n"+strings.ReplaceAll(rows, " ", "\n"))
		if err == nil || !strings.HasPrefix(err.Error(), want) || rules.Map != nil {
			t.Errorf("%s: error %v, want %s", rows, err, want)
		}
	}
}

func TestShippedMaps(t *testing.T) {
	for name, spawners := range map[string]int{"crypt": 2, "crossroads": 4, "vaults": 4} {
		text, err := fs.ReadFile(files, "maps/"+name+".txt")
		if err != nil {
			t.Fatal(err)
		}
		rules := preset(2)()
		if err := readMap(&rules, string(text)); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for teams := minTeams; teams <= maxTeams; teams++ {
			_, err := New(rules, teams, rand.PCG{})
			if refused := err != nil && strings.HasPrefix(err.Error(), "map: teams:"); refused != (teams > spawners) {
				t.Errorf("%s with %d teams: error %v", name, teams, err)
			}
		}
	}
}

func FuzzMap(f *testing.F) {
	f.Add(duel)
	f.Add(strings.ReplaceAll(duel, "\n", "\r\n"))
	f.Fuzz(func(t *testing.T, text string) {
		rules := preset(1)()
		if readMap(&rules, text) != nil {
			return
		}
		for s := newScene(t, `"nbRounds":1,"maxTurns":3,"corruptionStartAt":2`, 2, rules.Map); len(s.ToAct()) > 0; {
			s.view(0)
			s.play(moves(1, Down, 2, Left))
		}
	})
}
