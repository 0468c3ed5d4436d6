package api

import "time"

// The headers of a backup that lacks files. LossCountHeader counts the versions and matches that have lost
// theirs, and a LossHeader, escaped as a path segment, describes each of the first few.
const (
	LossCountHeader = "Bout-Loss-Count"
	LossHeader      = "Bout-Loss"
)

// Grounds say why the organiser acts.
type Grounds struct {
	Reason string `json:"reason,omitempty"`
}

// WorkerToken is the token that workers need.
type WorkerToken struct {
	Token string `json:"token"`
}

// Pause says what is paused. Pushes and challenges never are.
type Pause struct {
	Ladder bool `json:"ladder"`
	Finals bool `json:"finals"`
	// Reason, for the organiser, is why the server paused the finals by itself.
	Reason string `json:"reason,omitempty"`
}

// Activity is what can be paused. "" is both.
type Activity string

// The activities.
const (
	LadderActivity Activity = "ladder"
	FinalsActivity Activity = "finals"
)

// ActorKind says who did something.
type ActorKind string

// The kinds of actor. The server acts in the organiser's place.
const (
	ActorOrganiser ActorKind = "organiser"
	ActorServer    ActorKind = "server"
	ActorTeam      ActorKind = "team"
)

// AuditEntry is one action of the organiser or the server, or of a team on itself.
type AuditEntry struct {
	ID      int64     `json:"id"`
	At      time.Time `json:"at"`
	Act     string    `json:"act"`
	Subject string    `json:"subject,omitempty"`
	Detail  string    `json:"detail,omitempty"`
	// Actor is "" in an entry from before it was recorded. By names the member through whom a team acted.
	Actor ActorKind `json:"actor,omitempty"`
	By    string    `json:"by,omitempty"`
	// Member names the member that it was done to.
	Member string `json:"member,omitempty"`
}

// AuditPage is a part of the audit log, newest first.
type AuditPage struct {
	Entries []AuditEntry `json:"entries"`
	Next    string       `json:"next,omitempty"`
}

// Counts are the contest in numbers, for metrics and the front page. Only the organiser's include
// the finals' hidden matches.
type Counts struct {
	Teams int `json:"teams"`
	// Versions counts pushes by status.
	Versions map[VersionStatus]int `json:"versions"`
	// Matches counts by kind, and then by state.
	Matches map[MatchKind]map[MatchState]int `json:"matches"`
	// Slots is how many jobs can run at once. Running and Waiting count the unfinished jobs.
	Slots   int `json:"slots"`
	Running int `json:"running"`
	Waiting int `json:"waiting"`
	// OldestMs is the age of the oldest push or challenge that is unfinished.
	OldestMs int64 `json:"oldestMs"`
	// Retries counts the jobs that were tried again since the server started.
	Retries int64 `json:"retries"`
	// ReplayBytes leaves out the finals' replays, as the budget does.
	ReplayBytes int64 `json:"replayBytes"`
	// FreeDiskBytes is for the organiser alone.
	FreeDiskBytes int64 `json:"freeDiskBytes"`
}
