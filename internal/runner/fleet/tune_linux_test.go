package fleet_test

import (
	"regexp"
	"strings"
	"testing"
)

// takerBot takes as many coins as its parameter says.
const takerBot = `#!/bin/sh
read -r start
take=${start#*'"take":'}
echo '{"ready":true}'
step=0
while read -r line; do
	echo "{\"step\":$step,\"action\":{\"take\":${take%%\}*}}}"
	step=$((step + 1))
done
`

func TestWorkersTuneAsThisMachineDoes(t *testing.T) {
	h := newCluster(t)
	h.write("bot/bot.sh", takerBot)
	h.write("bot/bout.toml", "run = './bot.sh'\n[params]\ntake = { value = 1, min = 0, max = 3 }\n")
	h.serve(anyPort, unconfined)
	h.worker(nil, h.url, unconfined)
	timings := regexp.MustCompile(`"\w+Ms":[^,}]+`)
	tune := func(flags ...string) string {
		p := h.start(nil, append(strings.Fields("tune toy bot --json --games 120 --seed 1 --by margin --against house:random --players 3 "+
			"--vary turns=2..4 --no-clock --replays none"), flags...)...)
		if status := h.exit(p); status != 0 {
			t.Fatalf("it exited with %d", status)
		}
		_, result, found := strings.Cut(h.read(p.log), `{"game"`)
		if !found {
			t.Fatal("it printed no result")
		}
		return timings.ReplaceAllString(result, "")
	}
	local, remote := tune("--out", "local"), tune("--out", "remote", "--server", h.url, "--token", h.read("data/admin.token"))
	if remote != local || strings.Contains(local, `"params":{"take":1}`) {
		t.Errorf("the workers gave\n%s\nand this machine\n%s", remote, local)
	}
}
