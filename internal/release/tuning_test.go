package release_test

import (
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func TestTheTuningGuideReachesAStrongerVerdictOnBothGames(t *testing.T) {
	t.Parallel()
	testbot.Need(t, "go", "python3", "cp")
	r := newReader(t)
	r.run(aBot + "EDITOR=true")
	verdicts := 0
	for _, block := range fenced.FindAllStringSubmatch(read(t, repository, "docs/tuning.md"), -1) {
		if block[1] == "sh" {
			r.run(block[2])
			continue
		}
		for line := range strings.Lines(block[2]) {
			if line = strings.TrimSpace(line); line != "…" && !strings.Contains(r.output.String(), line) {
				t.Fatalf("the guide shows\n%s\nand its commands printed\n%s", line, &r.output)
			}
			if strings.HasPrefix(line, "The tuned values are stronger. On fresh seeds") {
				verdicts++
			}
		}
	}
	if verdicts != 2 {
		t.Errorf("the guide shows %d verdicts of stronger, want one for farm and one for galapagos", verdicts)
	}
}
