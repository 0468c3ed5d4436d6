// Package replay reads and writes the replay file: zstd-compressed JSON Lines, with a header and
// then the frames of a match.
package replay

import (
	"errors"

	"github.com/bout-arena/bout/internal/match"
)

// FormatVersion rises when an older bout would misread a replay. Every earlier version stays readable.
const FormatVersion = 1

// Extension ends a replay's file name.
const Extension = ".bout"

const formatName = "bout-replay"

// Limits on a replay, unpacked. A match that would pass them cannot be saved.
const (
	maxLine = 32 << 20
	maxSize = 1 << 30
	// maxHeader is far more than four players need, and keeps a listing quick whatever a file holds.
	maxHeader = 1 << 20
	maxWindow = 32 << 20
)

// Header is a replay's first line.
type Header struct {
	Format        string `json:"format"`
	FormatVersion int    `json:"formatVersion"`
	match.Result
	// Redacted means that private fields, logs and drawings are gone, except for those of RedactedFor.
	Redacted    bool  `json:"redacted,omitempty"`
	RedactedFor []int `json:"redactedFor,omitempty"`
}

// NewHeader returns the header for a result.
func NewHeader(result *match.Result) *Header {
	return &Header{Format: formatName, FormatVersion: FormatVersion, Result: *result}
}

// The ways in which a file can fail to be a replay. Errors from a Reader wrap one of these.
var (
	ErrNotReplay = errors.New("is not a bout replay")
	ErrCut       = errors.New("is cut short (truncated); copy or download it again")
	ErrDamaged   = errors.New("is damaged")
	ErrOversized = errors.New("is too large")
	ErrNewer     = errors.New("has a newer format")
)
