package cli

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/bot/doctor"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/text/plain"
)

// contestReport has its checks in the form that doctor gives them for this machine.
type contestReport struct {
	Server  string           `json:"server"`
	Checks  []doctor.Finding `json:"checks"`
	Contest api.Info         `json:"contest"`
	api.Capacity
}

// ownContest is the value of --server when the flag is given alone. Its URL may then follow as an argument.
const ownContest = "yours"

func (a *app) examineContest(ctx context.Context, server string) error {
	if server == ownContest {
		server = ""
	}
	c, err := connect(client.Choice{Server: server})
	if err != nil {
		return err
	}
	r := contestReport{Server: c.Server, Checks: []doctor.Finding{}}
	if r.Contest, err = c.Info(ctx); err != nil {
		return err
	}
	if r.Capacity, err = c.Capacity(ctx); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(r.Toolchains)) {
		r.Checks = append(r.Checks, doctor.Finding{Group: "toolchain", Name: name, Status: doctor.OK, Version: strings.Join(r.Toolchains[name], ", ")})
	}
	for _, name := range r.Missing {
		r.Checks = append(r.Checks, doctor.Finding{Group: "toolchain", Name: name, Status: doctor.Missing, Remedy: "ask the organiser for a worker that has it"})
	}
	a.warnOfOtherGame(c, &r.Contest)
	return a.report(r, func() { a.printContestReport(&r) })
}

func (a *app) printContestReport(r *contestReport) {
	info, clock := &r.Contest, r.Contest.Clock.Clock()
	a.printLine("%s, at %s", info.Title, r.Server)
	if info.Sealed {
		a.printLine("game:    given out at %s", formatTime(info.Opens))
	} else {
		a.printLine("game:    %s version %d, preset %s, %d seats", info.Game, info.GameVersion, info.Preset, info.Seats)
		a.printLine("clock:   %v to start, %v a step, a bank of %v that gains %v a step", clock.Startup, clock.Step, clock.Bank, clock.Increment)
	}
	a.printLine("a bot:   %s packed; in a match %d MiB of memory, %d processes, %g of a machine's cores and %d MiB of scratch space", settings.Size(info.Limits.UploadBytes),
		info.Limits.Match.MemoryMiB, info.Limits.Match.Processes, info.Limits.Match.CPUs, info.Limits.Match.ScratchMiB)
	if len(info.Libraries) > 0 {
		a.printLine("libraries: %s", strings.Join(info.Libraries, ", "))
	}
	if r.Workers == 0 {
		a.printLine("workers: none, so nothing is built or played until one connects")
		return
	}
	a.printLine("workers: %d, of which %d with a sandbox, for %s at once", r.Workers, r.Sandboxed, count(r.Slots, "job"))
	var rows []table.Row
	for _, f := range r.Checks {
		rows = append(rows, table.Row{plain.Line(f.Name), fmt.Sprint(f.Status), plain.Line(f.Version)})
	}
	a.printf("\n")
	a.printTable(table.Row{"toolchain", "status", "version"}, rows, "toolchain", "status", "version")
}
