package api

import "time"

// VersionStatus says how far a push has come.
type VersionStatus string

// A version goes through these in order, and ends ready or failed.
const (
	VersionQueued   VersionStatus = "queued"
	VersionBuilding VersionStatus = "building"
	VersionOnTrial  VersionStatus = "trial"
	VersionReady    VersionStatus = "ready"
	VersionFailed   VersionStatus = "failed"
)

// Finished reports whether the status is the last.
func (s VersionStatus) Finished() bool { return s == VersionReady || s == VersionFailed }

// Version is one push. The fields from Hash on are for its team and the organiser alone.
type Version struct {
	// Version counts the team's pushes, from 1.
	Version  int           `json:"version"`
	Status   VersionStatus `json:"status"`
	PushedAt time.Time     `json:"pushedAt"`
	// Active means that it plays on the ladder, and Entry that it is the one for the finals.
	Active bool `json:"active"`
	Entry  bool `json:"entry"`
	// Played counts its ladder matches in this epoch. Rating is nil without any.
	Played int     `json:"played"`
	Rating *Rating `json:"rating,omitempty"`

	// Hash is the SHA-256 of the pushed file.
	Hash  string `json:"hash,omitempty"`
	Bytes int64  `json:"bytes,omitempty"`
	// UnpackedBytes is 0 for a file that cannot be unpacked.
	UnpackedBytes int64  `json:"unpackedBytes,omitempty"`
	Note          string `json:"note,omitempty"`
	// PushedBy is the member's name, or "" for the token that a whole team shares.
	PushedBy string `json:"pushedBy,omitempty"`
	// Late means that it was pushed after the entries froze, and so is for practice only.
	Late bool `json:"late,omitempty"`
	// Trial is its trial match, once it has built.
	Trial MatchID `json:"trial,omitempty"`
	// Log says why it failed.
	Log string `json:"log,omitempty"`
	// ServerFault means that the failure was not the bot's. It is tried again at a restart, and before the finals.
	ServerFault bool `json:"serverFault,omitempty"`
	// Discarded means that its file has been deleted.
	Discarded bool `json:"discarded,omitempty"`
	// Notice, if any, says why an unfinished version is not progressing.
	Notice string `json:"notice,omitempty"`
}
