package main

import (
	"os"
	"slices"
	"testing"

	"github.com/bout-arena/bout/internal/scaffold/starters"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func TestMeasuresEveryLanguageThatHasAStarter(t *testing.T) {
	var languages []string
	for _, k := range kits {
		languages = append(languages, k.language)
	}
	if !slices.Equal(languages, starters.Languages()) {
		t.Errorf("it measures %v, and the starters are in %v", languages, starters.Languages())
	}
}

// Go and C++ take the same paths as these, and are slow to build.
func TestStartersAreMeasuredBesideTheirBaselines(t *testing.T) {
	testbot.Need(t, "python3", "node", "javac", "java")
	t.Setenv("BOUT_CACHE", t.TempDir())
	rows := quickly(t, func(b *bench) error {
		if _, err := cpuOfRunning(os.Getpid()); err != nil {
			return err
		}
		return measureKits(b, games()[0], []kit{kits[0], kits[1], kits[3]})
	})
	if len(rows) != 7 {
		t.Fatalf("got %d rows, want two for each language and one for a reused JVM", len(rows))
	}
	for _, r := range rows {
		if !(r.value > 0 && r.baseline > 0 && r.hasTarget()) {
			t.Errorf("%+v", r)
		}
	}
	if python, java := rows[1], rows[5]; java.baseline != python.value {
		t.Errorf("the baseline of %+v is not %+v", java, python)
	}
}
