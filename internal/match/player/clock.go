package player

import "time"

// maxRefund, times a turn's own time, bounds what it is given back for waiting for a core.
const maxRefund = 3

// turnClock times a turn, less what the bot has waited for a core that other programs had.
type turnClock struct {
	began time.Time
	// stalled returns the bot's waiting so far, which was stalledBefore as the turn began.
	stalled           func() time.Duration
	stalledBefore     time.Duration
	refund, maxRefund time.Duration
}

// startTurn starts a wait on the bot's clock.
func (c *conn) startTurn(began time.Time, allowed time.Duration, stalled func() time.Duration) {
	c.until(began.Add(allowed))
	// The cap keeps a turn without a clock from overflowing.
	c.clock = turnClock{began: began, stalled: stalled, stalledBefore: stalled(), maxRefund: maxRefund * min(allowed, time.Hour)}
}

// extend moves the deadline by any new refund, and reports whether that has given the bot more time.
func (c *conn) extend() bool {
	if c.clock.refund >= c.clock.maxRefund {
		return false
	}
	more := min(c.clock.stalled()-c.clock.stalledBefore, c.clock.maxRefund) - c.clock.refund
	if more > 0 {
		c.clock.refund, c.deadline = c.clock.refund+more, c.deadline.Add(more)
		_ = c.r.SetReadDeadline(c.deadline)
	}
	return more > 0 && time.Now().Before(c.deadline)
}

// took returns the time that the turn has cost the bot.
func (c *conn) took() time.Duration {
	elapsed := time.Since(c.clock.began)
	c.extend()
	return max(0, elapsed-c.clock.refund)
}
