package legacy

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/house"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

var farmGame = engine.New(farm.Def(), house.Bots(), Adapter())

func TestMain(m *testing.M) {
	testbot.Main(m, map[string]func([]string){"reciter": reciter})
}

// reciter answers each state with the next of its arguments, and the last for ever. "exit" ends it.
func reciter(lines []string) {
	fmt.Print("heartbeat\r\nPESTICIDE\r\nLONGER_LEGS\r\n")
	states := bufio.NewScanner(os.Stdin)
	states.Buffer(make([]byte, 1<<20), 16<<20)
	for i := 0; states.Scan(); i = min(i+1, len(lines)-1) {
		if lines[i] == "exit" {
			return
		}
		fmt.Println(lines[i])
	}
}

func reciting(lines ...string) string { return "legacy:" + testbot.Bot("reciter", lines...) }

func TestAMatchIsPlayedVerifiedAndExported(t *testing.T) {
	dir := t.TempDir()
	replay, log := filepath.Join(dir, "match.bout"), filepath.Join(dir, "game.json")
	potatoFarmer := reciting(
		"move 13 0", "buy POTATO 1NONE 1", "move 13 4", "plant POTATO 13 4", "gibberish", "harvest ", "move 13 4", "do_nothing ",
		"move 13 4", "do_nothing ", "move 13 4", "harvest 13 4", "move 13 0", "do_nothing ")
	result := bouttest.Play(t, farmGame, "ann="+potatoFarmer, "bob="+reciting("do_nothing "), "--preset", "original", "--set", "turns=8", "--replay", replay)
	if ann := result.Players[0]; ann.Score != 300.5 || ann.Status != "ok" || ann.Rejected != 3 {
		t.Errorf("one potato and three mistakes gave %+v", ann)
	}
	bouttest.MustRun(t, farmGame, "replay", "verify", replay)
	bouttest.MustRun(t, farmGame, "replay", "export", replay, "--format", "legacy", "-o", log)
	var got struct {
		States []struct {
			P1 struct{ Name, Item string }
		}
		Status string `json:"p1_status"`
	}
	err := json.Unmarshal(must(os.ReadFile(log)), &got)
	if err != nil || len(got.States) != 8 || got.Status != "WON" || got.States[7].P1.Name != "ann" || got.States[7].P1.Item != "PESTICIDE" {
		t.Errorf("the export has %+v, with error %v", got, err)
	}
}

func TestABotThatExitsForfeits(t *testing.T) {
	result := bouttest.Play(t, farmGame, reciting("move 1 1", "exit"), "house:idle", "--preset", "original")
	if p := result.Players[0]; p.Status != "crashed" || p.Rank != 2 {
		t.Errorf("got %+v", p)
	}
}

func TestStarterPackFoldersPlay(t *testing.T) {
	for _, kit := range []struct {
		name  string
		tools []string
		files []string
	}{
		{"Python", []string{"python3"}, []string{
			"resources/mm27.properties", "",
			"orders.py", `ORDERS = ["move 13 0", "buy CORN 2"]`,
			"bot.py", "import sys, orders\nprint('heartbeat\\nNONE\\nLONGER_LEGS')\nfor order in orders.ORDERS:\n    sys.stdin.readline()\n    print(order)\nsys.stdin.read()\n",
		}},
		{"Java", []string{"javac", "java"}, []string{
			"app/src/main/resources/mm27.properties", "order=buy CORN 2",
			botSource, `package mech.mania.competitor;
				public class Bot { // naïve
					public static void main(String[] args) throws Exception {
						java.io.BufferedReader in = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
						System.out.println("heartbeat\nNONE\nLONGER_LEGS");
						for (String order : new String[] {"move 13 0", java.util.ResourceBundle.getBundle("mm27").getString("order")}) {
							in.readLine();
							System.out.println(order);
						}
					}
				}`,
		}},
	} {
		t.Run(kit.name, func(t *testing.T) {
			testbot.Need(t, kit.tools...)
			dir, files := filepath.Join(t.TempDir(), "my entry"), folder(kit.files...)
			if err := os.CopyFS(dir, files); err != nil {
				t.Fatal(err)
			}
			result := bouttest.Play(t, farmGame, dir, "house:idle", "--preset", "original", "--set", "turns=1", "--no-clock")
			if p := result.Players[0]; p.Score != 290 || p.Status != "ok" {
				t.Errorf("buying two corn gave %+v", p)
			}
			for _, entry := range must(os.ReadDir(dir)) {
				if !exists(files, entry.Name()) {
					t.Errorf("%s was left in the bot's folder", entry.Name())
				}
			}
		})
	}
}

func TestAnotherPresetDrawsAWarning(t *testing.T) {
	output := bouttest.Run(t, farmGame, "play", "farm", reciting("do_nothing "), "house:idle", "--set", "turns=1")
	if output.Status != 0 || !strings.Contains(output.Stderr, "original") {
		t.Errorf("got %v", output)
	}
}
