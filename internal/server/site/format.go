package site

import (
	"fmt"
	"html/template"
	"math"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/text/program"
	"github.com/bout-arena/bout/internal/tournament"
)

var functions = template.FuncMap{
	"program": program.Name,
	"team":    teamPath,
	"finals":  finalsPath,
	"moment":  moment,
	"stop":    stop,
	"margin":  margin,
	"millis":  millis,
	"points":  tournament.FormatPoints,
	"whole":   func(x float64) int { return int(math.Round(x)) },
	"score":   func(x float64) string { return strconv.FormatFloat(math.Round(x*100)/100, 'f', -1, 64) },
	"count":   func(n int) string { return humanize.Comma(int64(n)) },
	"size":    func(bytes int64) string { return settings.Size(bytes).String() },
	"next":    func(n int) int { return n + 1 },
	"list":    func(words ...string) []string { return words },
	"maxName": func() int { return api.MaxName },
	"maxNote": func() int { return api.MaxNote },
}

func teamPath(name string) string { return "/teams/" + url.PathEscape(name) }

// margin is rounded so that, as they are shown, the estimate less it is the proven rating.
func margin(r api.Rating) int { return int(math.Round(r.Elo) - math.Round(r.Low)) }

func millis(ms int64) string {
	switch {
	case ms < 1000:
		return fmt.Sprint(ms, " ms")
	case ms <= 120_000:
		return fmt.Sprint(float64(ms)/1000, " s")
	}
	return fmt.Sprint(int((time.Duration(ms) * time.Millisecond).Minutes()), " min")
}

// stop ends a message. Its first letter stays as it is, since it may be a name's.
func stop(message string) string {
	if strings.HasSuffix(message, "?") || strings.HasSuffix(message, ".") {
		return message
	}
	return message + "."
}
