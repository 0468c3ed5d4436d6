package batch_test

import (
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/batch/compare"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
)

func TestTheMarginTellsApartBotsThatBothAlwaysLose(t *testing.T) {
	// In five steps they take 10 and 0 coins, and greedy takes 15.
	args := words("compare toy --json --games 24 --against house:greedy --replays none", folderBot(t, "two"), "house:idle", "--out", t.TempDir())
	s := decode[compare.Summary](t, mustRun(t, args))
	if s.Verdict != "undecided" || s.Games != 24 || s.Losses != 12 || s.Pairs != 6 || s.Against[0].New.MeanMargin != -5 || s.Against[0].Old.MeanMargin != -15 {
		t.Errorf("by points: %+v", s)
	}
	for _, by := range []string{"margin", "score"} {
		if s := decode[compare.Summary](t, mustRun(t, args, "--by", by)); s.Verdict != "stronger" || s.Difference.Mean != 10 || !s.Difference.SignTest {
			t.Errorf("by %s: %s, with %+v", by, s.Verdict, s.Difference)
		}
	}
	if text := mustRun(t, words("compare toy --games 40 --against house:greedy a=house:idle b=house:idle")); !strings.Contains(text, "Try --by margin") ||
		!strings.Contains(text, "--vary KEY=LOW..HIGH") || !strings.Contains(text, "--against BOT") {
		t.Error(text)
	}
	if s := decode[compare.Summary](t, mustRun(t, words("compare toy --json --games 12 --by margin house:idle house:greedy"))); s.Verdict != "weaker" || s.Difference.Mean != -15 {
		t.Errorf("head to head: %s, with %+v", s.Verdict, s.Difference)
	}
}

func TestBothBotsMeetTheSameOpponentsInEverySeat(t *testing.T) {
	for _, tc := range []struct{ players, opponents int }{{2, 1}, {2, 3}, {3, 2}, {4, 1}, {4, 2}, {3, 3}} {
		dir, perSeed := t.TempDir(), 2*tc.players*tc.opponents
		args := words(fmt.Sprintf("compare toy new=house:random old=house:random --json --replays none --players %d --games %d --out", tc.players, 2*perSeed), dir)
		for _, name := range []string{"a", "b", "c"}[:tc.opponents] {
			args = append(args, "--against", name+"=house:random")
		}
		// A bot's luck comes from the seed and its seat, so the two are level on every seed.
		if s := decode[compare.Summary](t, mustRun(t, args)); s.PairCounts[2] != 2 || len(s.BySeat) != tc.players || s.New.Share != s.Old.Share {
			t.Errorf("%+v: %+v", tc, s)
		}
		tables, seatings := map[string]int{}, map[string]int{}
		for _, e := range entries(t, dir) {
			names := e.Names()
			tables[fmt.Sprint(e.Seed, strings.NewReplacer("new", "*", "old", "*").Replace(strings.Join(names, " ")))]++
			for seat, name := range names {
				name, _, _ = strings.Cut(name, "#")
				seatings[fmt.Sprint(name, seat)]++
			}
		}
		for table, count := range tables {
			if count != 2 {
				t.Errorf("%+v: the table %s played %d matches, want one with each bot", tc, table, count)
			}
		}
		for seating, count := range seatings {
			want := 4 * (tc.players - 1)
			if len(seating) > 2 {
				want = 2 * tc.opponents
			}
			if count != want || len(seatings) != tc.players*(2+tc.opponents) {
				t.Errorf("%+v: the seatings are %v", tc, seatings)
			}
		}
	}
}

func TestVariedRulesAreTheSameWithinASeed(t *testing.T) {
	dir := t.TempDir()
	mustRun(t, words("compare toy house:greedy house:idle --games 120 --seed 1 --vary turns=3..6 --replays none --out", dir))
	turns := map[int64]int{}
	for _, e := range entries(t, dir) {
		if known, ok := turns[e.Seed]; ok && known != e.Steps || float64(e.Steps) != e.Varied["turns"] {
			t.Errorf("match %s had %d steps and drew %v, and its pair had %d", e.ID, e.Steps, e.Varied, known)
		}
		turns[e.Seed] = e.Steps
	}
	if drawn := slices.Compact(slices.Sorted(maps.Values(turns))); !slices.Equal(drawn, []int{3, 4, 5, 6}) {
		t.Errorf("it drew %v", drawn)
	}
}

var timings = regexp.MustCompile(`"\w+Ms":[^,}]+`)

func TestAFieldResumesWhateverTheJobs(t *testing.T) {
	const command = "compare toy --seed 4 --replays none new=house:random house:greedy --against house:random --against house:idle --players 3 --vary turns=2..9 "
	for _, flags := range []string{"--by margin --games 240", "--sprt 0,400"} {
		whole, cut := t.TempDir(), t.TempDir()
		want := mustRun(t, words(command+flags+" --json -j 1 --out", whole))
		mustRun(t, words(command+"--games 17 -j 8 --out", cut))
		if got := mustRun(t, words(command+flags+" --json -j 8 --out", cut)); timings.ReplaceAllString(got, "") != timings.ReplaceAllString(want, "") ||
			!slices.Equal(outcomes(t, cut), outcomes(t, whole)) {
			t.Errorf("%s: resumed to\n%swant\n%s", flags, got, want)
		}
		if s := decode[compare.Summary](t, want); s.Verdict != "weaker" || s.Games%12 != 0 || math.Signbit(s.Elo) != math.Signbit(s.Difference.Mean) {
			t.Errorf("%s: %s", flags, want)
		}
		for changed, reason := range map[string]string{
			command + "--players 4":                                 "--players was 3, and is now 4",
			command + "--vary padding=0..1":                         "--vary was turns=2..9, and is now padding=0..1 turns=2..9",
			command + "--against x=house:idle":                      "the --against bot x is new",
			"compare toy new=house:random house:greedy --players 2": "the --against bot house:idle is missing",
		} {
			wantFailure(t, 1, words(changed+" --out", cut), reason)
		}
	}
}

func TestOnlyARunThatNeedsItHasTheNewerFormat(t *testing.T) {
	for flags, want := range map[string]string{"--by margin": "1", "--vary turns=1..2": "2", "--against house:greedy": "2"} {
		dir := t.TempDir()
		if mustRun(t, words("compare toy house:idle house:random --games 4 "+flags+" --out", dir)); !strings.Contains(read(t, dir, "run.json"), `"formatVersion": `+want) {
			t.Errorf("%s: %s", flags, read(t, dir, "run.json"))
		}
	}
}

func TestAFailedRequirementExitsWithOneAndPrintsItsResult(t *testing.T) {
	const crasher = "--keep-going c=CRASH"
	for flags, reason := range map[string]string{
		"house:greedy house:idle --require stronger,not-weaker --require no-forfeits": "",
		"house:idle house:idle --require not-weaker":                                  "",
		"house:idle house:idle --require stronger":                                    "the verdict is undecided",
		"house:idle house:greedy --require not-weaker":                                "the verdict is weaker",
		"house:idle house:idle --require not-weaker --games 1":                        "not one seed",
		"house:idle house:idle --require not-weaker --sprt 0,200":                     "use --sprt -10,0",
		crasher + " house:idle --require no-forfeits --games 2":                       "c forfeited 2 of its 2 matches",
		"house:idle " + crasher + " --require no-forfeits --games 2":                  "",
	} {
		args := words("compare toy --json --games 40 " + flags)
		if i := slices.Index(args, "c=CRASH"); i >= 0 {
			args[i] = "c=" + installedBot(t, "crash")
		}
		output := bouttest.Run(t, toyGame, args...)
		if output.Status != min(len(reason), 1) || !strings.Contains(output.Stderr, reason) || decode[compare.Summary](t, output.Stdout).Verdict == "" {
			t.Errorf("%s: want %q, got %v", flags, reason, output)
		}
	}
}

func TestAnOpponentThatCannotPlayStopsAComparison(t *testing.T) {
	wantFailure(t, 1, words("compare toy house:idle house:greedy --against house:random --against a=house:idle --against", "bad="+installedBot(t, "fail")), "bot bad cannot play", "oops")
}

func TestABadFieldIsRefusedBeforeAnyMatch(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out")
	for flags, want := range map[string]string{
		"--by margins":                        `did you mean "margin"?`,
		"--by score --sprt 0,10":              "leave out --by",
		"--require strong":                    `"stronger"`,
		"--players 3":                         "add --against",
		"--players 5 --against house:idle":    "toy takes 2 to 4",
		"--players 0":                         "toy takes 2 to 4",
		"--against house:idel":                "idle",
		"--vary turns":                        "KEY=LOW..HIGH",
		"--vary turns=3":                      "KEY=LOW..HIGH",
		"--vary turns=1...9":                  "KEY=LOW..HIGH",
		"--vary turns=9..3":                   "lower end first",
		"--vary turns=1..NaN":                 "must lie between",
		"--vary turns=0..3":                   "turns",
		"--vary turns=1.5..3":                 "turns",
		"--vary turn=1..3":                    `"turns"`,
		"--vary alternate=0..1":               "true or false",
		"--vary turns=1..2 --vary turns=3..4": "has a range already",
	} {
		wantFailure(t, 2, words("compare toy house:idle house:idle "+flags+" --out", out), want)
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("a mistaken command made its folder")
	}
}
