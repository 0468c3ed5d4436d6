package server

import (
	"io"
	"log/slog"
	"regexp"
)

// NewLog returns a structured log, in JSON or as key=value text.
func NewLog(w io.Writer, asJSON bool, level slog.Level) *slog.Logger {
	options := &slog.HandlerOptions{Level: level}
	if asJSON {
		return slog.New(slog.NewJSONHandler(redactor{w}, options))
	}
	return slog.New(slog.NewTextHandler(redactor{w}, options))
}

var tokenPattern = regexp.MustCompile(`bout_[a-z2-7]{26}`)

// redactor catches a token that someone has typed where a name or a reason belongs. A log's handler
// writes each record whole.
type redactor struct{ io.Writer }

func (r redactor) Write(record []byte) (int, error) {
	_, err := r.Writer.Write(tokenPattern.ReplaceAllLiteral(record, []byte("REDACTED")))
	return len(record), err
}
