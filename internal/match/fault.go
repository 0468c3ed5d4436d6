package match

import (
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Status says whether a bot saw its match through.
type Status string

// The statuses. All but OK are forfeits.
const (
	OK            Status = "ok"
	FailedToStart Status = "failedToStart"
	Crashed       Status = "crashed"
	Timeout       Status = "timeout"
	OverLimit     Status = "overLimit"
)

// Fault is a failure that is the bot's, and forfeits its match.
type Fault struct {
	Status Status `json:"status"`
	// Reason follows the bot's name in a sentence. It is public, and so never quotes the bot.
	Reason string `json:"reason"`
	Quotes
	// LogTail is the end of the bot's log.
	LogTail string `json:"-"`
}

// Quotes are the parts of a forfeit's explanation that can hold the bot's own text. They are as private as its log.
type Quotes struct {
	// Detail is the error from reading the bot's reply.
	Detail string `json:"detail,omitempty"`
	// LastLine is the last line of the bot's log.
	LastLine string `json:"lastLine,omitempty"`
}

// Error returns the reason with its quotes.
func (f *Fault) Error() string { return f.explain(f.Reason) }

func (q Quotes) explain(reason string) string {
	if q.Detail != "" {
		reason += ": " + q.Detail
	}
	if q.LastLine != "" {
		reason += "; its last line was `" + q.LastLine + "`"
	}
	return reason
}

// UnmarshalJSON also reads faults that were stored with their quotes in the reason.
func (f *Fault) UnmarshalJSON(data []byte) error {
	type fields Fault
	err := json.Unmarshal(data, (*fields)(f), jsontext.AllowInvalidUTF8(true))
	f.Reason = f.extract(f.Reason)
	return err
}

// UnmarshalJSON also reads results that were stored with their quotes in the reason. Replays, run
// folders and contest databases all hold such results, and none can be read without passing here.
func (p *PlayerResult) UnmarshalJSON(data []byte) error {
	type fields PlayerResult
	err := json.Unmarshal(data, (*fields)(p), jsontext.AllowInvalidUTF8(true))
	p.Reason = p.extract(p.Reason)
	return err
}

// extract moves the quotes out of a reason as the first release worded it, and returns the rest.
// The strings are part of that stored format: they do not follow today's wording.
func (q *Quotes) extract(reason string) string {
	if before, line, found := strings.Cut(reason, "; its last line was "); found {
		reason, q.LastLine = before, strings.TrimSuffix(strings.TrimPrefix(line, "`"), "`")
	}
	if detail, found := strings.CutPrefix(reason, "broke the protocol: "); found {
		reason, q.Detail = "broke the protocol", detail
	}
	if detail, found := strings.CutPrefix(reason, "gave no complete HTTP response ("); found {
		reason, q.Detail = "gave no complete HTTP response", strings.TrimSuffix(detail, ")")
	}
	return reason
}
