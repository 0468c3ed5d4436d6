package api

import "time"

// Queue is the unfinished builds and matches.
type Queue struct {
	Slots   int   `json:"slots"`
	Running int   `json:"running"`
	Waiting int   `json:"waiting"`
	Paused  Pause `json:"paused"`
	// Jobs has up to MaxPage of each kind, oldest first.
	Jobs []QueuedJob `json:"jobs"`
}

// QueuedJob is a build or a match that has no outcome yet.
type QueuedJob struct {
	// Kind is "build", or a MatchKind.
	Kind      string     `json:"kind"`
	Match     MatchID    `json:"match,omitempty"`
	Bots      []MatchBot `json:"bots"`
	QueuedAt  time.Time  `json:"queuedAt"`
	Running   bool       `json:"running"`
	StartedAt time.Time  `json:"startedAt,omitzero"`
}

// Capacity is what the workers can do, with nothing that names them.
type Capacity struct {
	Workers    int                 `json:"workers"`
	Slots      int                 `json:"slots"`
	Sandboxed  int                 `json:"sandboxed" doc:"How many of the workers have a sandbox."`
	Toolchains map[string][]string `json:"toolchains" doc:"The versions of each toolchain that some worker has."`
	Missing    []string            `json:"missing" doc:"Programs that jobs wait for and no worker has."`
}

// QueueStatus describes the workers, and the jobs that are queued for them.
type QueueStatus struct {
	Workers []QueueWorkerStatus `json:"workers"`
	// Queued jobs have not been taken, and the oldest has waited OldestSeconds. Running ones have.
	Queued        int     `json:"queued"`
	Running       int     `json:"running"`
	OldestSeconds float64 `json:"oldestSeconds"`
	// Missing lists the programs that jobs wait for and no worker has.
	Missing []string `json:"missing"`
}

// QueueWorkerStatus is what the server knows of one worker.
type QueueWorkerStatus struct {
	Machine
	State WorkerState `json:"state"`
	// Note says why it was refused, or last passed a job over or failed one.
	Note     string    `json:"note,omitempty"`
	Running  int       `json:"running"`
	Done     int       `json:"done"`
	LastSeen time.Time `json:"lastSeen"`
}

// WorkerState says whether a worker takes jobs.
type WorkerState string

// The states of a worker.
const (
	Working WorkerState = "working"
	Leaving WorkerState = "leaving"
	Silent  WorkerState = "silent"
	Refused WorkerState = "refused"
)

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
