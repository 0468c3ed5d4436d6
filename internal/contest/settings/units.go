package settings

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// Size is a number of bytes, written as "50MiB".
type Size int64

const (
	mebibyte Size = 1 << 20
	gibibyte Size = 1 << 30
)

// UnmarshalJSON insists on a unit, since "512" is more likely meant in megabytes than in bytes, and
// refuses a comma, which may be a decimal one.
func (s *Size) UnmarshalJSON(data []byte) error {
	text := bytes.Trim(data, `"`)
	n, err := humanize.ParseBytes(string(text))
	if _, bare := strconv.ParseFloat(strings.TrimSpace(string(text)), 64); err != nil || n > 1<<60 || bare == nil && n != 0 || bytes.ContainsRune(text, ',') {
		return errors.New(`must be a size with its unit, such as "50MiB" or "2GiB"`)
	}
	*s = Size(n)
	return nil
}

func (s Size) String() string { return strings.Replace(humanize.IBytes(uint64(s)), ".0 ", " ", 1) }

// Duration is written as "100ms".
type Duration time.Duration

// UnmarshalJSON reads a Go duration of up to a day. A bare number is told that it needs a unit.
func (d *Duration) UnmarshalJSON(data []byte) error {
	value, err := time.ParseDuration(strings.ReplaceAll(strings.Trim(string(data), `"`), " ", ""))
	if err != nil || value < 0 || value > 24*time.Hour {
		return errors.New(`must be a time of up to a day with its unit, such as "100ms" or "10s"`)
	}
	*d = Duration(value)
	return nil
}

// Time is a moment with its offset from UTC: a server's own zone is seldom its organiser's.
type Time struct {
	Time time.Time `json:"-"`
}

// IsZero reports whether no time was given.
func (t Time) IsZero() bool { return t.Time.IsZero() }

// UnmarshalText reads RFC 3339, with or without its seconds and its T.
func (t *Time) UnmarshalText(text []byte) (err error) {
	written := strings.Replace(strings.ToUpper(string(text)), " ", "T", 1)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00"} {
		if t.Time, err = time.Parse(layout, written); err == nil {
			return nil
		}
	}
	return errors.New("must be a date and time with its offset from UTC, such as 2030-03-01T18:00:00-06:00")
}
