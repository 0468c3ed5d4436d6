// Package queue spreads jobs over workers on other machines. A Broker, inside the server, is a
// runner.Runner; a Worker takes its jobs and runs them on a runner of its own.
//
// Jobs travel on NATS JetStream, which supplies the queue, the leases and the retries. Bots, results
// and replays travel over HTTP. Both share the server's one port. The queue lives in memory, since
// whoever calls Run holds the truth and asks again after a restart.
package queue

import (
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/sandbox"
)

// Prefix starts every route that workers use.
const Prefix = "/worker/v1/"

// protocolVersion rises when an older worker could no longer serve.
const protocolVersion = 1

const (
	jobSubject   = "jobs"
	consumerName = "workers"
	inboxPrefix  = "inbox"
	// maxTries is how often a job is handed out before it is given up as our own failure.
	maxTries = 3
	// maxMessage bounds a heartbeat or an outcome, and maxReplay a packed replay.
	maxMessage = 1 << 20
	maxReplay  = 256 << 20
)

// ticket is a job on the queue.
type ticket struct {
	ID  string     `json:"id"`
	Job runner.Job `json:"job"`
}

// outcome is what a worker made of a ticket: a result, or else what it lacks, or else its own failure.
type outcome struct {
	Worker string         `json:"worker"`
	Result *runner.Result `json:"result,omitempty"`
	Lacks  string         `json:"lacks,omitempty"`
	Error  string         `json:"error,omitempty"`
}

// Machine is what a worker says about itself.
type Machine struct {
	Name     string `json:"name"`
	Version  string `json:"version"`
	Platform string `json:"platform"`
	// Toolchains maps each that its bots can use to its version.
	Toolchains map[string]string `json:"toolchains"`
	// Sandbox describes how it confines bots, and is empty if it does not.
	Sandbox string `json:"sandbox"`
	Slots   int    `json:"slots"`
}

// heartbeat is sent when a worker joins, and then at intervals.
type heartbeat struct {
	Protocol int `json:"protocol"`
	// ID is new in each run of a worker.
	ID      string  `json:"id"`
	Machine Machine `json:"machine"`
	// Play maps each game to a digest of how this worker plays it.
	Play    map[string]string `json:"play"`
	Running []string          `json:"running"`
	// Stream is that of the queue to which it is connected, if any.
	Stream string `json:"stream,omitempty"`
	// Leaving means that it takes no more jobs, and Gone that it has stopped.
	Leaving bool `json:"leaving,omitempty"`
	Gone    bool `json:"gone,omitempty"`
}

// welcome answers a heartbeat.
type welcome struct {
	// Stream is new in each run of the server, so that a late acknowledgement cannot hit a later job.
	Stream  string `json:"stream"`
	LeaseMs int64  `json:"leaseMs"`
	// Policy confines every bot.
	Policy sandbox.Policy `json:"policy"`
	// Abandon lists running tickets that nobody waits for.
	Abandon []string `json:"abandon"`
}
