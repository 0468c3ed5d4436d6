// Package queue spreads jobs over workers on other machines. A Broker, inside the server, is a
// runner.Runner; a Worker takes its jobs and runs them on a runner of its own.
//
// Jobs travel on NATS JetStream, which supplies the queue, the leases and the retries. Bots, results
// and replays travel over HTTP. Both share the server's one port. The queue lives in memory, since
// the caller of Run stores its own jobs, and submits them again after a restart.
package queue

import (
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/sandbox"
)

// Prefix starts every route that workers use.
const Prefix = "/worker/v1/"

// protocolVersion rises when an older worker could no longer serve.
const protocolVersion = 2

const (
	// Each priority has a subject, and a consumer of the same name. Workers try urgent first.
	urgentSubject = "urgent"
	normalSubject = "normal"
	// wakeSubject gets an empty message for each job, so that an idle slot can wait for both priorities
	// with one request. A request to each could bring it two jobs.
	wakeSubject = "wake"
	inboxPrefix = "inbox"
	// maxTries is how often a job is handed out before it is given up as our own failure.
	maxTries = 3
	// maxMessage bounds a heartbeat or an outcome, and maxReplay a packed replay.
	maxMessage = 1 << 20
	maxReplay  = 256 << 20
)

// priorities lists the subjects of jobs, highest first.
var priorities = []string{urgentSubject, normalSubject}

func subjectOf(job *runner.Job) string {
	if job.Urgent {
		return urgentSubject
	}
	return normalSubject
}

// ticket is a job on the queue.
type ticket struct {
	ID  string     `json:"id"`
	Job runner.Job `json:"job"`
}

// outcome is a worker's report on a ticket. It has one of a result, a missing program and an error.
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
	// Toolchains holds the version of each toolchain that its bots can use.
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
	// Digests says for each game how this worker plays it.
	Digests map[string]string `json:"digests"`
	Running []string          `json:"running"`
	// Unfit says why it cannot play the game that it was offered.
	Unfit string `json:"unfit,omitempty"`
	// Stream names the stream to which it is connected, if any.
	Stream string `json:"stream,omitempty"`
	// Problem is why it cannot follow a change of the policy, and so takes no jobs for now.
	Problem string `json:"problem,omitempty"`
	// Leaving means that it takes no more jobs, and Gone that it has stopped.
	Leaving bool `json:"leaving,omitempty"`
	Gone    bool `json:"gone,omitempty"`
}

// heartbeatReply answers a heartbeat.
type heartbeatReply struct {
	// Stream is new in each run of the server, so that a late acknowledgement cannot hit a later job.
	Stream  string `json:"stream"`
	LeaseMs int64  `json:"leaseMs"`
	// Policy confines every bot.
	Policy sandbox.Policy `json:"policy"`
	// Seats is as in [BrokerConfig].
	Seats int `json:"seats"`
	// Game is nil if the contest's is built in.
	Game *gameOffer `json:"game,omitempty"`
	// Abandon lists the running tickets whose results are no longer wanted.
	Abandon []string `json:"abandon"`
}
