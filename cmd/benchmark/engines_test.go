package main

import (
	"strings"
	"testing"
)

// Unlike times, allocations and live memory are the same on any machine, so their targets are held here.
func TestEnginesAreTimedAndAllocateNothing(t *testing.T) {
	rows := quickly(t, measureEngines)
	if want := 4*len(games()) + 1; len(rows) != want {
		t.Fatalf("got %d rows, want %d", len(rows), want)
	}
	for _, r := range rows {
		if counted := strings.Contains(r.figure, "allocations"); counted && r.value != 0 || !counted && !(r.value > 0) {
			t.Errorf("%s: %v", r.figure, r.value)
		}
	}
}

func TestAMatchHoldsNoMoreMemoryAsItGoesOn(t *testing.T) {
	if rows := quickly(t, measureMemory); len(rows) != 1 || rows[0].missed() {
		t.Errorf("got %+v", rows)
	}
}
