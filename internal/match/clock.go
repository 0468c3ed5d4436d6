package match

import (
	"time"

	"github.com/bout-arena/bout/game"
)

// forever is long enough for any debugging, and its milliseconds still fit a bot's 32-bit integer.
const forever = 20 * 24 * time.Hour

// NoClock is the clock that never runs out.
var NoClock = game.Clock{Startup: forever, Step: forever}

// ClockMs is a clock as bots and replays see it.
type ClockMs struct {
	StartupMs   int64 `json:"startupMs"`
	StepMs      int64 `json:"stepMs"`
	BankMs      int64 `json:"bankMs"`
	IncrementMs int64 `json:"incrementMs"`
}

// InMs converts a clock for JSON.
func InMs(c game.Clock) ClockMs {
	return ClockMs{c.Startup.Milliseconds(), c.Step.Milliseconds(), c.Bank.Milliseconds(), c.Increment.Milliseconds()}
}

// Clock converts back.
func (c ClockMs) Clock() game.Clock {
	const ms = time.Millisecond
	return game.Clock{
		Startup: time.Duration(c.StartupMs) * ms, Step: time.Duration(c.StepMs) * ms,
		Bank: time.Duration(c.BankMs) * ms, Increment: time.Duration(c.IncrementMs) * ms,
	}
}

// account is one seat's time.
type account struct {
	clock          game.Clock
	bank           time.Duration
	total, slowest time.Duration
}

// begin returns the most that the step now starting may take.
func (a *account) begin() time.Duration {
	a.bank = min(a.bank+a.clock.Increment, forever)
	return min(min(a.clock.Step, forever)+a.bank, forever)
}

// record notes the time that a step took.
func (a *account) record(took time.Duration) {
	a.total += took
	a.slowest = max(a.slowest, took)
}

// charge draws an overrun from the bank.
func (a *account) charge(took time.Duration) {
	a.bank = max(0, a.bank-max(0, took-a.clock.Step))
}
