package main

import (
	"errors"
	"math"
	"os"
	"runtime"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	runIfChild()
	os.Exit(m.Run())
}

// quickly returns the rows of a quick run of one group.
func quickly(t *testing.T, measure func(*bench) error) []row {
	t.Helper()
	var rows []row
	b := &bench{ctx: t.Context(), dir: t.TempDir(), quick: true, report: func(r row) { rows = append(rows, r) }}
	if err := measure(b); unmeasurable(err) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestAGroupIsLeftOutOnlyOffLinux(t *testing.T) {
	offLinux := runtime.GOOS != "linux"
	for err, want := range map[error]bool{nil: false, os.ErrPermission: false, errors.ErrUnsupported: offLinux} {
		if unmeasurable(err) != want {
			t.Errorf("unmeasurable(%v) is not %v", err, want)
		}
	}
}

func TestRowsSayWhetherTheyMeetTheirTargets(t *testing.T) {
	for _, tc := range []struct {
		row  row
		want string
	}{
		{row{value: 25, unit: "ms", target: atMost(25)}, "25 ms|||at most 25 ms"},
		{row{value: 25.123, unit: "ms", target: atMost(25)}, "**25.1 ms**|||at most 25 ms: **missed**"},
		{row{value: 0, target: atMost(0)}, "0|||at most 0"},
		{row{value: 1, target: atMost(0)}, "**1**|||at most 0: **missed**"},
		{row{value: 12345, unit: "steps/s", target: atLeast(10000)}, "12,300 steps/s|||at least 10,000 steps/s"},
		{row{value: 9000, target: atLeast(10000)}, "**9,000**|||at least 10,000: **missed**"},
		{row{value: 10, baseline: 4, against: "bare", target: atMostTimes(2.5)}, "10|4, bare|2.5 ×|at most 2.5 ×"},
		{row{value: 2, baseline: 0.5, against: "bare", target: atMostTimes(2.5)}, "**2**|0.5, bare|4 ×|at most 2.5 ×: **missed**"},
		{row{value: 7, baseline: 10, against: "bare", target: atLeastTimes(0.8)}, "**7**|10, bare|0.7 ×|at least 0.8 ×: **missed**"},
		{row{value: math.NaN(), target: atMost(1)}, "**NaN**|||at most 1: **missed**"},
		{row{value: 0.012345, unit: "µs"}, "0.0123 µs|||"},
		{row{skipped: "no Java", target: atLeast(1)}, "not measured: no Java|||"},
	} {
		cells := tc.row.cells()
		if got := strings.Join(cells[1:], "|"); got != tc.want {
			t.Errorf("%+v prints %q, want %q", tc.row, got, tc.want)
		}
	}
}

func TestTheTableCountsOnlyTargetsThatWereMeasured(t *testing.T) {
	var out strings.Builder
	table := newTable(&out)
	for _, r := range []row{{value: 1, target: atMost(2)}, {value: 3, target: atMost(2)}, {value: 3}, {skipped: "no Java", target: atMost(2)}} {
		table.add(r)
	}
	if table.finish(); !strings.HasSuffix(out.String(), "Targets met: 1 of 2.\n") {
		t.Errorf("the table is:\n%s", &out)
	}
}

func TestAnUnknownFigureIsRefusedBeforeAnyIsMeasured(t *testing.T) {
	var out strings.Builder
	err := run(t.Context(), &out, []string{"play", "plya"})
	if err == nil || !strings.Contains(err.Error(), `"plya"`) || out.Len() > 0 {
		t.Errorf("got %v, after printing %q", err, &out)
	}
}
